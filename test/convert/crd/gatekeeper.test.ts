import { expect, test } from "vitest";
import { silentLog } from "../../../src/base/log.js";
import { InputCrds } from "../../../src/check/input-crds.js";
import { servedKindsOf } from "../../../src/check/served-kinds.js";
import { convertCrds } from "../../../src/convert/crd/convert.js";
import { renderCollection } from "../../../src/convert/render/collection.js";
import { bytesOf } from "../../../src/convert/render/fragments.js";
import { readDocuments } from "../../../src/yaml/documents.js";
import { compile } from "../../support/ajv.js";

const GROUP = "constraints.gatekeeper.sh";
const teams = { type: "object", properties: { teams: { type: "array", items: { type: "string" } } } };

function template(version, validation) {
  const value = {
    apiVersion: `templates.gatekeeper.sh/${version}`,
    kind: "ConstraintTemplate",
    spec: { crd: { spec: { names: { kind: "NeedsOwner" }, validation } } },
  };
  return readDocuments({ origin: "t.json", bytes: Buffer.from(JSON.stringify(value, null, 1)) });
}

test.each([
  ["v1", { openAPIV3Schema: teams }, { parameters: { teams: ["a"] }, match: { namespaces: ["team-*"] } }, true],
  ["v1", { openAPIV3Schema: teams }, { parameters: { teams: "a" } }, false],
  ["v1", { openAPIV3Schema: teams }, { parameters: { team: ["a"] } }, false],
  ["v1", { openAPIV3Schema: teams }, { match: { kinds: ["Pod"] } }, false],
  ["v1", undefined, { parameters: {} }, false],
  ["v1", { openAPIV3Schema: teams, legacySchema: true }, { parameters: { team: ["a"] } }, true],
  ["v1beta1", undefined, { parameters: { any: 1 } }, true],
  ["v1beta1", { openAPIV3Schema: { properties: teams.properties } }, { parameters: { teams: "a" } }, false],
])("a %s template with %j judges %j", (version, validation, spec, isValid) => {
  const { kinds } = renderCollection(convertCrds(template(version, validation), silentLog));
  const file = kinds.find(({ kind }) => kind.version === "v1beta1").strict;
  const constraint = { apiVersion: `${GROUP}/v1beta1`, kind: "NeedsOwner", metadata: { name: "a" }, spec };
  expect(compile(JSON.parse(bytesOf(file).toString()))(constraint)).toBe(isValid);
});

test("a template among the inputs defines its kind, and a broken one is blamed at its own line", async () => {
  const groupWith = (openAPIV3Schema) => {
    const crds = new InputCrds(async (documents) => servedKindsOf(documents, "strict", silentLog));
    crds.offer(template("v1", { openAPIV3Schema })[0]);
    return crds.group(GROUP);
  };
  const served = [...(await groupWith(teams)).kinds.values()];
  expect(served.map(({ apiVersion }) => apiVersion)).toEqual([`${GROUP}/v1alpha1`, `${GROUP}/v1beta1`]);
  expect((await groupWith({ properties: 1 })).faults.get("NeedsOwner")).toMatch(/^t\.json:12: /);
});
