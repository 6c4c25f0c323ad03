import { describe, expect, test } from "vitest";
import { factsFor } from "../../src/index.js";
import { compile } from "../support/ajv.js";
import { kubeschemas, readJson, scratch } from "../support/cli.js";
import { checker, lessEnums } from "../support/sample-checker.js";
import { convert, kindDefinition, ref, snapshotSpec, widget } from "../support/specs.js";

const WEB = "spec.template.spec.containers.0";
const measured = checker(factsFor("v1.34.3"));

test.each([
  ["Deployment", `${WEB}.imagePullPolicy`, ["Always", "", null], ["always"]],
  ["Deployment", `${WEB}.resources.limits.memory`, ["1Gi", 0.5, null], ["1gb", "-1", -1]],
  ["Deployment", `${WEB}.ports.0.containerPort`, [65535], [70000, 0, null]],
  ["Deployment", `${WEB}.image`, ["a"], ["", undefined]],
  [
    "Deployment",
    `${WEB}.env`,
    [[{ name: "A", value: "", valueFrom: { fieldRef: { fieldPath: "metadata.name" } } }]],
    [[{ name: "A", valueFrom: {} }], [null]],
  ],
  [
    "Deployment",
    `${WEB}.livenessProbe`,
    [{ exec: null, tcpSocket: { port: "http" } }],
    [{}, { exec: { command: ["a"] }, tcpSocket: { port: 1 } }],
  ],
  ["Deployment", `${WEB}.args`, [["a", null]], [[1]]],
  [
    "Deployment",
    "spec.template.spec.volumes",
    [[{ name: "a" }]],
    [[{ name: "a", emptyDir: {}, secret: { secretName: "a" } }], [{ name: "a" }, { name: "a" }]],
  ],
  ["Deployment", "spec.template.spec.restartPolicy", ["Always"], ["Never"]],
  ["Deployment", "spec.template.metadata.name", ["Any Thing"], [1]],
  ["Deployment", "spec.replicas", [0], [-1, 2 ** 31]],
  ["Deployment", "spec.strategy.rollingUpdate.maxSurge", [1, "200%"], ["1", "2.5%"]],
  ["Deployment", "status.conditions.0", [{}, null], [{ lastUpdateTime: "today" }, { typo: 1 }]],
  ["Job", "spec.template.spec.restartPolicy", ["Never"], ["Always", undefined]],
  ["ConfigMap", "metadata", [{ generateName: "a-", name: "" }], [{ name: "My_App" }, {}, undefined]],
  ["ConfigMap", "metadata.labels", [{ "example.com/A": null }], [{ "a b": "" }, { a: "-" }]],
  ["ConfigMap", "metadata.namespace", [""], ["A"]],
  ["ClusterRole", "metadata.namespace", ["A"], [1]],
  ["Deployment", "metadata.finalizers", [["orphan"]], [["cleanup"], ["orphan", "foregroundDeletion"]]],
  ["StatefulSet", "spec.volumeClaimTemplates.0.spec.accessModes", [["ReadWriteOnce"]], [["RWO"], undefined]],
  ["StatefulSet", "spec.volumeClaimTemplates.0.metadata", [{ name: "data" }, undefined], [1]],
  ["StorageVersion", "metadata", [{ generateName: "apps.deployments" }], [{ name: "apps" }]],
  ["Role", "metadata.name", ["My Role:1"], ["a/b"]],
  ["RoleBinding", "roleRef.apiGroup", [undefined], ["rbac"]],
  ["Secret", "data.token", ["", [97], null], ["not base64"]],
  ["Service", "spec", [{ clusterIP: "None" }], [{}, { ports: [{ port: 1 }, { port: 2 }] }]],
])("%s %s", (kind, path, accepted, refused) => {
  expect(accepted.filter((value) => !measured(kind, path, value))).toEqual([]);
  expect(refused.filter((value) => measured(kind, path, value))).toEqual([]);
});

describe("a release older than any measured one", () => {
  const passes = checker(factsFor("v1.10.0"), lessEnums(snapshotSpec()));
  test("takes an enum value that is new, and lets a tolerated field be omitted", () => {
    expect([passes("Service", "spec.type", "Anycast"), passes("RoleBinding", "roleRef.apiGroup", undefined)]).toEqual([
      true,
      true,
    ]);
  });
  test("still has the rules that cannot change", () => {
    expect([passes("Service", "spec.ports.0.port", 70000), passes("Secret", "data.token", "not base64")]).toEqual([
      false,
      false,
    ]);
  });
});

test("another API that borrows a type is not held to Kubernetes' rules for it", () => {
  const spec = snapshotSpec();
  spec.definitions.Widget = kindDefinition("example.com", "v1", "Widget", {
    sidecar: ref("io.k8s.api.core.v1.Container"),
  });
  const validate = compile(convert(spec, factsFor("v1.34.3")).schema());
  expect([{}, { resources: { limits: { cpu: "a lot" } } }].map((sidecar) => validate(widget({ sidecar })))).toEqual([
    true,
    false,
  ]);
});

test("--spec-only leaves the facts out, and the index says which a release got", async () => {
  const site = scratch();
  const acceptsBadName = () =>
    compile(readJson(site, "v1.34.3-strict/v1/secret.json"))({
      apiVersion: "v1",
      kind: "Secret",
      metadata: { name: "My_App" },
    });
  await kubeschemas(["gen", "--snapshot", "--version", "1.34.3", "--spec-only", "--out", site]);
  expect([acceptsBadName(), readJson(site, "v1.34.3/index.json").facts]).toEqual([true, undefined]);
  await kubeschemas(["gen", "--snapshot", "--version", "1.34.3", "--out", site]);
  expect([acceptsBadName(), readJson(site, "v1.34.3/index.json").facts]).toEqual([
    false,
    { enums: "probed", rules: "all" },
  ]);
});

test("no kind's file has patternProperties where flux-schema would decode it", () => {
  const decoded = (schema) => [
    schema,
    ...[
      ...Object.values(schema.properties ?? {}),
      ...["items", "additionalProperties", "not", "allOf", "anyOf", "oneOf"].flatMap(
        (keyword) => schema[keyword] ?? [],
      ),
    ].flatMap(decoded),
  ];
  const { files, parse } = convert(snapshotSpec("v1.37.2"), factsFor("v1.37.2"));
  const exposed = files.kinds.flatMap(({ strict }) =>
    decoded(parse(strict)).flatMap((each) => Object.keys(each.patternProperties ?? {})),
  );
  expect([...new Set(exposed)]).toEqual([]);
});
