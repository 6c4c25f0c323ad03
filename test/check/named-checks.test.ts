// The rules that compare or parse values. That servers enforce them is the business of `npm run measure`.
import { generateKeyPairSync } from "node:crypto";
import { expect, inject, it } from "vitest";
import { validateManifests } from "../../src/index.js";
import { scratch } from "../support/cli.js";
import { siteOf } from "../support/manifests.js";
import { snapshotSpec, sourceFiles } from "../support/specs.js";

const site = inject("releaseSite");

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

const nodePortService = (nodePort) => resource("v1", "Service", { type: "NodePort", ports: [{ port: 80, nodePort }] });
const statefulSetWith = (template) => workload("StatefulSet", "a", podSpec(), { volumeClaimTemplates: [template] });
const restartPolicyRules = [{ action: "Restart", exitCodes: { operator: "In", values: [1] } }];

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
  ["spec.ports[0].nodePort", /65535/, nodePortService, 32767, 65536],
  [
    "volumeClaimTemplates[0].metadata.name",
    /DNS label/,
    (name) => statefulSetWith({ ...claim, metadata: { name } }),
    "data",
    "Data",
  ],
  [
    "volumeClaimTemplates[0].metadata.name",
    /required/,
    (metadata) => statefulSetWith({ ...claim, metadata }),
    { name: "a" },
    {},
  ],
  ["spec.tolerations[0].key", /64.*63/, (length) => pod({}, { tolerations: [{ key: "a".repeat(length) }] }), 63, 64],
  [
    "spec.podSelector.matchLabels",
    /64 characters after its prefix/,
    (length) =>
      resource("networking.k8s.io/v1", "NetworkPolicy", {
        podSelector: { matchLabels: { [`a.b/${"a".repeat(length)}`]: "a" } },
      }),
    63,
    64,
  ],
  [
    "restartPolicy",
    /need a restartPolicy/,
    (restartPolicy) => pod({ restartPolicy, restartPolicyRules }),
    "Never",
    undefined,
  ],
])("finds one fault at %s", async (path, message, manifestWith, good, bad) => {
  expect(await resultOf(manifestWith(good))).toMatchObject({ findings: [], warnings: [] });
  const { findings } = await resultOf(manifestWith(bad));
  expect(findings).toMatchObject([{ path: expect.stringContaining(path), message: expect.stringMatching(message) }]);
});

// Each verdict is that of kube-apiserver 1.34.3.
it.each([
  ["request.dryRun", "request.name", /bool, not string/],
  ["object.a[0] == 1", "object.a[0]", /type is not known/],
  ["has(object.a) ? object.a == 1 : true", "has(object.a) ? object.a : true", /type is not known/],
  ["variables.flag", "variables.field", /type is not known/],
  ["variables.maybe.orValue(true)", "object.?a.orValue(true)", /type is not known/],
  ["object.a in [request.name, variables.word, 'a']", "object.a in [object.b, 'a']", /mixes dyn and string/],
  ["{'a': 1, 'b': 2}.size() > 0", "{'a': 1, 'b': 'c'}.size() > 0", /mixes int and string/],
  ["authorizer.path('/').check('get').allowed()", "namespaceObject.metadata.lables.a == 'b'", /did you mean `labels`/],
])("a policy may have %s, but not %s", async (good, bad, message) => {
  const sources = { flag: "object.a == 1", field: "object.a", maybe: "object.?a", word: "'a'" };
  const variables = Object.entries(sources).map(([name, expression]) => ({ name, expression }));
  const withVariables = (expression) => ({ ...policy(expression), spec: { ...validations(expression), variables } });
  expect(await resultOf(withVariables(good))).toMatchObject({ findings: [] });
  expect((await resultOf(withVariables(bad))).findings).toMatchObject([{ message: expect.stringMatching(message) }]);
});

it.each([
  ["rsa", { modulusLength: 1024 }, "pkcs1"],
  ["rsa", { modulusLength: 1024 }, "pkcs8"],
  ["ec", { namedCurve: "P-256" }, "sec1"],
  ["ec", { namedCurve: "P-384" }, "pkcs8"],
])("warns of an %s key (%j, %s) that is not the certificate's", async (algorithm, options, type) => {
  const [own, other] = [0, 1].map(() => generateKeyPairSync(algorithm, options));
  const sequence = (...parts) => {
    const content = Buffer.concat(parts);
    return Buffer.concat([Buffer.from([0x30, 0x82, content.length >> 8, content.length & 255]), content]);
  };
  // Only its key is read, so the five members before that may be empty.
  const der = sequence(sequence(...Array(5).fill(sequence()), own.publicKey.export({ type: "spki", format: "der" })));
  const certificate = `-----BEGIN CERTIFICATE-----\n${der.toString("base64")}\n-----END CERTIFICATE-----\n`;
  const warningsWith = async ({ privateKey }) => {
    const stringData = { "tls.crt": certificate, "tls.key": privateKey.export({ type, format: "pem" }) };
    const secret = { apiVersion: "v1", kind: "Secret", metadata: { name: "a" }, type: "kubernetes.io/tls", stringData };
    return (await resultOf(secret)).warnings.map(({ message }) => message);
  };
  expect(await warningsWith(own)).toEqual([]);
  for (const pair of [other, generateKeyPairSync("ec", { namedCurve: "P-521" })].slice(0, type === "pkcs1" ? 1 : 2))
    expect(await warningsWith(pair)).toEqual([expect.stringContaining("the private key of the first certificate")]);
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
    /to be removed in 1.37: use networking.k8s.io\/v1$/,
    resource("networking.k8s.io/v1beta1", "ServiceCIDR", { cidrs: ["10.0.0.0/24"] }),
  ],
  ["fails-later", /587.*30000 to 32767/, nodePortService(587)],
  ["fails-later", /controller-revision-hash/, { ...statefulSetWith(claim), metadata: { name: "a".repeat(53) } }],
  ["fails-later", /claims will be/, statefulSetWith({ ...claim, metadata: { name: "a", labels: { a: "b c" } } })],
  ["fails-later", /Jobs will be/, cronJob({ jobTemplate: { metadata: { labels: { "a b": "c" } }, spec: job } })],
  ["fails-later", /white space/, workload("Deployment", "a", podSpec({ image: "a\n" }))],
])("warns with %s %s, and accepts", async (code, message, manifest) => {
  expect(await resultOf(manifest)).toMatchObject({
    status: "valid",
    warnings: [{ code, message: expect.stringMatching(message) }],
  });
});
