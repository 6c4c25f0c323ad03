// The rules that compare or parse values. That servers enforce them is the business of `npm run measure`.
import { beforeAll, expect, it } from "vitest";
import { validateManifests } from "../../src/index.js";
import { scratch } from "../support/cli.js";
import { siteOf } from "../support/manifests.js";
import { snapshotSpec, sourceFiles } from "../support/specs.js";

let site: string;
beforeAll(async () => {
  site = await siteOf(["--snapshot", "--version", "1.37"]);
});

const resource = (apiVersion, kind, spec, name = "a") => ({ apiVersion, kind, metadata: { name }, spec });
const podSpec = (container = {}, rest = {}) => ({ containers: [{ name: "a", image: "a", ...container }], ...rest });
const pod = (container, rest) => resource("v1", "Pod", podSpec(container, rest));
const workload = (kind, label, spec, rest) =>
  resource("apps/v1", kind, {
    selector: { matchLabels: { app: label } },
    template: { metadata: { labels: { app: "a" } }, spec },
    ...rest,
  });
const job = { template: { spec: podSpec({}, { restartPolicy: "Never" }) } };
const cronJob = (spec) => resource("batch/v1", "CronJob", { schedule: "@daily", jobTemplate: { spec: job }, ...spec });
const scaleTargetRef = { apiVersion: "apps/v1", kind: "Deployment", name: "a" };
const mount = { volumeMounts: [{ name: "data", mountPath: "/data" }] };
const claim = {
  metadata: { name: "data" },
  spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } },
};
const port = (name, protocol) => ({ name, port: 53, protocol });
const validations = (expression) => ({
  matchConstraints: {
    resourceRules: [{ apiGroups: [""], apiVersions: ["v1"], operations: ["*"], resources: ["pods"] }],
  },
  validations: [{ expression }],
});
const policy = (expression) =>
  resource("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy", validations(expression));

async function resultOf(content, from = site) {
  for await (const result of (await validateManifests({ site: from, gates: "all", manifests: [{ content }] })).results)
    return result;
}

it.each([
  [
    "spec.selector.matchLabels.app",
    /"b".*"a".*labels\.app/,
    (label) => workload("Deployment", label, podSpec()),
    "a",
    "b",
  ],
  [
    "spec.containers[0].volumeMounts[0].name",
    /"data".*"cache"/,
    (name) => pod(mount, { volumes: [{ name }] }),
    "data",
    "cache",
  ],
  [
    "spec.containers[0].resources.requests.cpu",
    /1001m.*limits\.cpu/,
    (cpu) => pod({ resources: { requests: { cpu }, limits: { cpu: 1 } } }),
    "1000m",
    "1001m",
  ],
  [
    "spec.minReplicas",
    /4.*3/,
    (minReplicas) =>
      resource("autoscaling/v2", "HorizontalPodAutoscaler", { scaleTargetRef, minReplicas, maxReplicas: 3 }),
    3,
    4,
  ],
  ["spec.schedule", /25/, (schedule) => cronJob({ schedule }), "0 23 * * MON-FRI", "0 25 * * *"],
  ["spec.timeZone", /Europe\/Pariss/, (timeZone) => cronJob({ timeZone }), "Europe/Paris", "Europe/Pariss"],
  [
    "spec.ports[1]",
    /53/,
    (protocol) => resource("v1", "Service", { ports: [port("a"), port("b", protocol)] }),
    "UDP",
    "TCP",
  ],
  ["metadata.name", /63/, (length) => resource("batch/v1", "Job", job, "a".repeat(length)), 63, 64],
  ["spec.validations[0].expression", /does not compile/, policy, "object.spec.a > 1", "object.spec.a >"],
])("finds one fault at %s", async (path, message, manifestWith, good, bad) => {
  expect(await resultOf(manifestWith(good))).toMatchObject({ findings: [], warnings: [] });
  const { findings } = await resultOf(manifestWith(bad));
  expect(findings).toMatchObject([{ path: expect.stringContaining(path), message: expect.stringMatching(message) }]);
});

it("lets a StatefulSet mount its claims", async () => {
  const statefulSet = workload("StatefulSet", "a", podSpec(mount), { volumeClaimTemplates: [claim] });
  expect(await resultOf(statefulSet)).toMatchObject({ status: "valid" });
});

it("only warns of a StatefulSet's pod template where the server skips it", async () => {
  const source = scratch(sourceFiles({ "v1.33.0": snapshotSpec() }));
  const statefulSet = workload("StatefulSet", "a", podSpec(mount));
  expect(await resultOf(statefulSet)).toMatchObject({ status: "invalid" });
  expect(await resultOf(statefulSet, await siteOf(["--all", "--source", source]))).toMatchObject({
    status: "valid",
    warnings: [{ message: 'there is no volume named "data" (spec.template.spec.volumes)' }],
  });
});

it.each([
  ["suspect-value", /M or Mi/, pod({ resources: { limits: { memory: "100m" } } })],
  ["suspect-value", /hides an earlier/, pod({ env: [{ name: "A" }, { name: "A", value: "b" }] })],
  ["deprecated-field", /use kubernetes.io\/os/, pod({}, { nodeSelector: { "beta.kubernetes.io/os": "linux" } })],
  [
    "deprecated-api",
    /to be removed in 1.38: use resource.k8s.io\/v1$/,
    resource("resource.k8s.io/v1beta1", "DeviceClass", {}),
  ],
])("warns with %s %s, and accepts", async (code, message, manifest) => {
  expect(await resultOf(manifest)).toMatchObject({
    status: "valid",
    warnings: [{ code, message: expect.stringMatching(message) }],
  });
});
