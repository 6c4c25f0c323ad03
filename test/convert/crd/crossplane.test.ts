import { expect, it } from "vitest";
import { silentLog } from "../../../src/base/log.js";
import { crdProblems } from "../../../src/check/crd/index.js";
import { servedKindsOf } from "../../../src/check/served-kinds.js";
import { crdsOfXrd } from "../../../src/convert/crd/crossplane.js";
import { readDocuments } from "../../../src/yaml/documents.js";

const spec = { type: "object", required: ["size"], maxProperties: 1, properties: { size: { type: "integer" } } };

function xrd(version, more = {}) {
  const versions = [
    { name: "v1", served: true, referenceable: true, schema: { openAPIV3Schema: { properties: { spec } } } },
  ];
  const value = {
    apiVersion: `apiextensions.crossplane.io/${version}`,
    kind: "CompositeResourceDefinition",
    spec: {
      group: "example.com",
      names: { kind: "XKettle", plural: "xkettles", shortNames: ["xk"] },
      versions,
      ...more,
    },
  };
  return documentOf(value);
}

const documentOf = (value) => readDocuments({ origin: "xrd.json", bytes: Buffer.from(JSON.stringify(value)) })[0];
const LEGACY = xrd("v1", { claimNames: { kind: "Kettle", plural: "kettles" } });

it("makes a composite and a claim that a server would take", async () => {
  expect(servedKindsOf([LEGACY], "strict", silentLog)).toMatchObject([
    { kind: "Kettle", scope: "Namespaced", plural: "kettles" },
    { kind: "XKettle", scope: "Cluster", shortNames: ["xk"] },
  ]);
  for (const { value } of [LEGACY, xrd("v2")].flatMap(crdsOfXrd)) expect(await crdProblems(value)).toEqual([]);
});

it("prefers a CRD that Crossplane has made already", () => {
  const [{ value }] = crdsOfXrd(xrd("v2", { scope: "Cluster" }));
  expect(servedKindsOf([xrd("v2"), documentOf(value)], "strict", silentLog)).toMatchObject([{ scope: "Cluster" }]);
});

it.each([
  ["v2", "XKettle", { size: 1, crossplane: { compositionRef: { name: "a" } } }, true],
  ["v2", "XKettle", { size: 1, compositionRef: { name: "a" } }, false],
  ["v2", "XKettle", { size: "1" }, false],
  ["v2", "XKettle", undefined, false],
  ["v1", "XKettle", { size: 1, compositionRef: { name: "a" } }, true],
  ["v1", "XKettle", { size: 1, writeConnectionSecretToRef: { name: "a" } }, false],
  ["v1", "Kettle", { size: 1, writeConnectionSecretToRef: { name: "a" }, compositeDeletePolicy: "Foreground" }, true],
  ["v1", "Kettle", { size: 1, compositeDeletePolicy: "Never" }, false],
])("of an XRD %s, a %s with %j is valid: %s", async (version, kind, given, isValid) => {
  const kinds = servedKindsOf([version === "v1" ? LEGACY : xrd(version)], "strict", silentLog);
  const { matcher } = await kinds.find((each) => each.kind === kind).schema();
  const resource = { apiVersion: "example.com/v1", kind, metadata: { name: "a" }, ...(given && { spec: given }) };
  expect(matcher.accepts(matcher.root, resource)).toBe(isValid);
});
