// That servers hold objects this way is the business of updates.real.test.ts and `npm run agreement`.
import { expect, it } from "vitest";
import { SAMPLES } from "../../../scripts/agreement/samples.js";
import { withMinor } from "../../../scripts/defaults/record.js";
import { byValue } from "../../../src/facts/defaults/quantities.js";
import { asStored } from "../../../src/facts/defaults/stored.js";

const podSpec = (container = {}, rest = {}) => ({ containers: [{ name: "a", image: "a:1", ...container }], ...rest });
const pod = (container, rest) => ({ apiVersion: "v1", kind: "Pod", spec: podSpec(container, rest) });
const deployment = (container, rest) => ({
  apiVersion: "apps/v1",
  kind: "Deployment",
  spec: { template: { spec: podSpec(container, rest) } },
});
const containerOf = (container, spell) => asStored(deployment(container), 34, spell).spec.template.spec.containers[0];

it("fills in defaults, also within those that it fills in", () => {
  expect(asStored(deployment(), 34).spec).toMatchObject({
    replicas: 1,
    strategy: { type: "RollingUpdate", rollingUpdate: { maxSurge: "25%", maxUnavailable: "25%" } },
    template: { spec: { dnsPolicy: "ClusterFirst", securityContext: {}, containers: [{ resources: {} }] } },
  });
});

it("drops the zero values that Go omits, and keeps those behind a pointer", () => {
  const given = { hostNetwork: false, automountServiceAccountToken: false, tolerations: [], nodeSelector: {} };
  const { spec } = asStored(deployment({}, { ...given, affinity: null, dnsPolicy: "" }), 34).spec.template;
  expect(spec).toMatchObject({ automountServiceAccountToken: false, dnsPolicy: "ClusterFirst" });
  expect(Object.keys(spec).filter((key) => /hostNetwork|tolerations|nodeSelector|affinity/.test(key))).toEqual([]);
});

it.each([
  ["shop", "Always"],
  ["shop:latest", "Always"],
  ["registry.example.com:5000/shop", "Always"],
  ["shop:1.4", "IfNotPresent"],
  [`shop@sha256:${"a".repeat(64)}`, "IfNotPresent"],
  ["Shop", "IfNotPresent"],
  ["a/../b", "IfNotPresent"],
])("pulls %s %s", (image, policy) => {
  expect(containerOf({ image }).imagePullPolicy).toBe(policy);
});

it.each([
  [0.5, "500m"],
  ["1024Mi", "1Gi"],
  ["1.5Gi", "1536Mi"],
  ["1073741824", "1073741824"],
  ["1000", "1k"],
  ["12e3", "12e3"],
  ["0.5Ki", "512"],
  ["0.0001", "1m"],
  [null, "0"],
])("writes the amount %s as %s", (cpu, written) => {
  expect(containerOf({ resources: { limits: { cpu } } }).resources.limits.cpu).toBe(written);
});

it("can spell equal amounts alike", () => {
  const spelt = ["1Gi", "1024Mi", 1073741824, "1G"].map(
    (memory) => containerOf({ resources: { limits: { memory } } }, byValue).resources.limits.memory,
  );
  expect(spelt).toEqual(["1Gi", "1Gi", "1Gi", "1G"]);
});

it("gives only a Pod its requests and default tolerations", () => {
  const limited = { resources: { limits: { cpu: "1" } } };
  const { spec } = asStored(pod(limited), 34);
  expect([spec.containers[0].resources.requests, spec.tolerations.length]).toEqual([{ cpu: "1" }, 2]);
  expect(containerOf(limited).resources).toEqual(limited.resources);
});

it("holds a Secret's stringData as data", () => {
  const secret = { apiVersion: "v1", kind: "Secret", data: { a: "YQ\n==", b: "YQ==" }, stringData: { b: "é" } };
  expect(asStored(secret, 34)).toEqual({
    apiVersion: "v1",
    kind: "Secret",
    metadata: {},
    type: "Opaque",
    data: { a: "YQ==", b: "w6k=" },
  });
});

it("leaves other kinds, and its input, as they are", () => {
  const widget = { apiVersion: "example.com/v1", kind: "Widget", spec: { size: 0 } };
  expect(asStored(widget, 34)).toBe(widget);
  const before = JSON.stringify(SAMPLES);
  for (const sample of SAMPLES) expect(asStored(asStored(sample, 34), 34)).toEqual(asStored(sample, 34));
  expect(JSON.stringify(SAMPLES)).toBe(before);
});

it("records a field's forms by the minors at which they begin, in any order of measuring", () => {
  const seen = (field) => ({ kinds: {}, types: { "a/v1.A": field ? { size: field } : {} } });
  const measured = [
    [31, { default: 2 }],
    [29, undefined],
    [33, undefined],
    [30, { default: 1 }],
    [32, { default: 2 }],
  ];
  const nothing = { formatVersion: 1, minors: [], kinds: {}, types: {} };
  const { types } = measured.reduce((known, [minor, field]) => withMinor(known, minor, seen(field)), nothing);
  expect(types["a/v1.A"].size).toEqual([{ since: 30, default: 1 }, { since: 31, default: 2 }, { since: 33 }]);
});
