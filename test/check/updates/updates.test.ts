import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, inject, it } from "vitest";
import { SAMPLES } from "../../../scripts/agreement/samples.js";
import { hasShared, sharedPath } from "../../../scripts/support/shared.js";
import { checkChange, documentOf, releaseContext } from "../../../scripts/updates/checker.js";
import { findSample, merged, sidesOf } from "../../../scripts/updates/witnesses.js";
import { forCluster } from "../../../src/check/context.js";
import { UPDATE_RULES, VERIFIED_UPDATES } from "../../../src/facts/updates/index.js";
import { STANDING_RULES } from "../../../src/facts/updates/standing.js";

let release: Awaited<ReturnType<typeof releaseContext>>;
beforeAll(async () => {
  release = await releaseContext(inject("releaseSite"), "1.34.3");
});

const sample = (kind, name) => SAMPLES.find((each) => each.kind === kind && (!name || each.metadata.name === name));
const told = ({ findings, warnings }) => [...findings, ...warnings].map(({ code, path }) => `${code} ${path}`);
const CLIENT = { apply: { way: "client" } };

/** The result of patching `before`. */
const change = (before, patch, circumstances, context = release) =>
  checkChange(context, before, merged(before, patch), circumstances);

function withCrd(crd, context = release) {
  const own = forCluster(context);
  if (crd) own.given.offer(documentOf(crd));
  return own;
}

describe("a built-in kind", () => {
  const answerOf = (name) => VERIFIED_UPDATES.rules[name]?.all[VERIFIED_UPDATES.minors.indexOf(34)];
  // The one sample that is written for a later version than this release has.
  const samples = SAMPLES.map((manifest) => ({
    manifest:
      manifest.kind === "PodCertificateRequest"
        ? { ...manifest, apiVersion: "certificates.k8s.io/v1alpha1" }
        : manifest,
  }));

  it("gets the server's answer to the witness of every rule", async () => {
    const answers = {};
    for (const [name, { kind, at, witness }] of Object.entries(UPDATE_RULES)) {
      if (!witness || answerOf(name) === ".") continue;
      const { findings } = await checkChange(
        release,
        ...sidesOf(findSample(samples, kind, witness).manifest, witness, at[0]),
      );
      answers[name] = findings.some(({ code }) => code === "immutable-field") ? "x" : "o";
    }
    expect(answers).toEqual(Object.fromEntries(Object.keys(answers).map((name) => [name, answerOf(name)])));
    expect(Object.keys(answers).length).toBeGreaterThan(80);
  });

  it.each(Object.keys(STANDING_RULES))("%s: lets the stored value stand", async (name) => {
    const { kind, witness, isCreateOnly } = STANDING_RULES[name];
    const [sound, invalid] = sidesOf(findSample(samples, kind, witness).manifest, witness);
    expect((await checkChange(release, invalid, invalid)).findings).toEqual([]);
    const isRefusedAnew = (await checkChange(release, undefined, invalid)).findings.length > 0;
    const asChange = await checkChange(release, sound, invalid);
    expect(asChange.findings.some(({ code }) => code !== "immutable-field")).toBe(isRefusedAnew && !isCreateOnly);
  });

  it("names both values and the way out", async () => {
    const { findings } = await change(sample("RoleBinding"), { roleRef: { name: "admin" } });
    expect(findings).toMatchObject([
      {
        path: "roleRef.name",
        message:
          'changes from "shop:reader" to "admin", but a RoleBinding\'s `roleRef` cannot be changed; delete it first, or give it a new name',
      },
    ]);
  });

  it("quotes no secret value", async () => {
    const secret = { ...sample("Secret"), immutable: true };
    const ofSecret = await change(secret, { stringData: { user: "hunter2" } });
    expect(told(ofSecret)).toEqual(["immutable-field stringData.user"]);
    const ofClass = await change(
      sample("StorageClass"),
      { parameters: { type: "hunter2" } },
      { secret: [["parameters", "type"]] },
    );
    expect(told(ofClass)).toEqual(["immutable-field parameters.type"]);
    const messages = [ofSecret, ofClass].map(({ findings }) => findings[0].message);
    expect(messages.join()).not.toMatch(/hunter2|aHVudGVy|shop|c2hvcA|ssd/);
  });

  const claims = (spec) => ({
    spec: { volumeClaimTemplates: [merged(sample("StatefulSet").spec.volumeClaimTemplates[0], { spec })] },
  });
  const size = (storage) => ({ resources: { requests: { storage } } });
  const recreate = { spec: { strategy: { type: "Recreate" } } };
  const implicit = merged(sample("Deployment"), { spec: { strategy: null } });
  const nodePort = merged(sample("Service"), { spec: { type: "NodePort", ports: [{ port: 80, nodePort: 30080 }] } });

  it.each([
    ["an amount spelt otherwise", sample("StatefulSet"), claims(size("10240Mi")), {}, []],
    ["a default written down", sample("StatefulSet"), claims({ volumeMode: "Filesystem" }), {}, []],
    ["a volume's default written down", sample("PersistentVolume"), { spec: { volumeMode: "Filesystem" } }, {}, []],
    [
      "a default that the server's apply leaves",
      implicit,
      recreate,
      {},
      ["immutable-field spec.strategy.rollingUpdate"],
    ],
    ["the same, which kubectl clears", implicit, recreate, CLIENT, []],
    ["a node port that goes with its type", nodePort, { spec: { type: "ClusterIP" } }, {}, []],
    ["an address that is left out", sample("Service", "headless"), { spec: { clusterIP: null } }, {}, []],
    ["a pinned address", sample("Service"), { spec: { clusterIP: "10.96.0.9" } }, {}, ["risky-change spec.clusterIP"]],
    [
      "a grown claim",
      sample("PersistentVolumeClaim"),
      { spec: size("1Ti") },
      {},
      ["risky-change spec.resources.requests.storage"],
    ],
    [
      "a resourceVersion",
      sample("Role"),
      { metadata: { resourceVersion: "7" } },
      {},
      ["immutable-field metadata.resourceVersion"],
    ],
    ["a value that was not known", sample("RuntimeClass"), { handler: "a" }, { previousUnresolved: [["handler"]] }, []],
    ["a value that is not known", sample("RuntimeClass"), { handler: "a" }, { unresolved: [["handler"]] }, []],
    ["an invalid value, once", sample("RuntimeClass"), { handler: "A!" }, {}, ["bad-value handler"]],
    ["a value that never decoded", { ...sample("PriorityClass"), value: "1" }, { value: 2 }, {}, []],
    ["a replaced Job", sample("Job", "once"), { spec: { completions: 2 } }, { apply: { replaces: true } }, []],
    [
      "a replaced claim",
      sample("PersistentVolumeClaim"),
      { spec: { storageClassName: "slow" } },
      { apply: { way: "server", replaces: true } },
      ["data-loss spec.storageClassName"],
    ],
  ])("judges %s", async (_, before, patch, circumstances, wanted) => {
    expect(told(await change(before, patch, circumstances))).toEqual(wanted);
  });
});

const text = { type: "string" };
const rule = (source, rest) => ({ "x-kubernetes-validations": [{ rule: source, ...rest }] });
const object = (properties, rest) => ({ type: "object", properties, ...rest });
const disk = object(
  { name: text, size: { type: "integer", minimum: 5, ...rule("self >= oldSelf") } },
  { required: ["name"] },
);
const WIDGET_CRD = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: "widgets.example.com" },
  spec: {
    group: "example.com",
    scope: "Namespaced",
    names: { plural: "widgets", kind: "Widget" },
    versions: [
      {
        name: "v1",
        served: true,
        storage: true,
        subresources: { status: {} },
        schema: {
          openAPIV3Schema: object(
            {
              spec: object({
                engine: { ...text, default: "a", ...rule("self == oldSelf", { message: "is fixed" }) },
                zone: { ...text, ...rule("self != 'old'") },
                tier: { ...text, ...rule("self != 'low' || oldSelf.orValue('') == 'low'", { optionalOldSelf: true }) },
                mode: text,
                disks: {
                  type: "array",
                  items: disk,
                  "x-kubernetes-list-type": "map",
                  "x-kubernetes-list-map-keys": ["name"],
                },
                sizes: { type: "array", items: { type: "integer", minimum: 5 } },
                free: { type: "object" },
                source: object({ url: text }, rule("self == oldSelf")),
              }),
              status: object({ isLocked: { type: "boolean" } }),
            },
            rule("!has(oldSelf.status) || !has(oldSelf.spec.mode) || self.spec.mode == oldSelf.spec.mode"),
          ),
        },
      },
    ],
  },
};
const widget = (spec, rest) => ({
  apiVersion: "example.com/v1",
  kind: "Widget",
  metadata: { name: "a" },
  spec,
  ...rest,
});

describe("a custom resource", () => {
  let context: typeof release;
  beforeAll(() => {
    context = withCrd(WIDGET_CRD);
  });
  const disks = (...sizes) => ({ disks: sizes.map(([name, size]) => ({ name, size })) });

  it.each([
    ["a default written down", {}, { engine: "a" }, []],
    ["another value than the default", {}, { engine: "b" }, ["immutable-field spec.engine"]],
    [
      "items by their keys",
      disks(["a", 9], ["b", 6]),
      disks(["b", 7], ["c", 5], ["a", 8]),
      ["immutable-field spec.disks[2].size"],
    ],
    ["an old value against a rule", { zone: "old" }, { zone: "old", engine: "a" }, ["old-value spec.zone"]],
    ["a new value against it", { zone: "a" }, { zone: "old" }, ["cel-rule spec.zone"]],
    ["an old item that moved", disks(["a", 1]), disks(["b", 5], ["a", 1]), ["old-value spec.disks[1].size"]],
    ["an old item of an unchanged list", { sizes: [1] }, { sizes: [1], zone: "a" }, ["old-value spec.sizes[0]"]],
    ["an old item of a changed list without keys", { sizes: [1] }, { sizes: [1, 5] }, ["bad-value spec.sizes[0]"]],
    ["an optional old value", { tier: "low" }, { tier: "low" }, []],
    ["none", {}, { tier: "low" }, ["cel-rule spec.tier"]],
    ["a field that the CRD has lost", { source: { url: "a", other: 1 } }, { source: { url: "a" } }, []],
    ["an old unknown field", { other: 1 }, { other: 1 }, ["unknown-field spec.other"]],
    ["a rule that reads the status", { mode: "a" }, { mode: "b" }, ["risky-change spec.mode"]],
  ])("judges %s", async (_, before, after, wanted) => {
    expect(told(await checkChange(context, widget(before), widget(after)))).toEqual(wanted);
  });

  it("names both values beside the rule's message", async () => {
    const { findings } = await checkChange(context, widget({ engine: "b" }), widget({ engine: "c" }));
    expect(findings[0].message).toMatch(/^is fixed \(it changes from "b" to "c"\); /);
  });

  it("takes the status of an exported base for the stored one", async () => {
    const exported = widget({ mode: "a" }, { status: { isLocked: true } });
    expect(told(await checkChange(context, exported, widget({ mode: "b" })))).toEqual(["immutable-field "]);
  });

  it("lets no old value stand before ratcheting, or when it is made anew", async () => {
    const [before, after] = [widget({ zone: "old" }), widget({ zone: "old", engine: "b" })];
    expect(told(await checkChange(context, before, after, { apply: { replaces: true } }))).toEqual([
      "cel-rule spec.zone",
    ]);
    const older = { ...context, gates: "default", steps: [{ name: "v1.29.4", kinds: new Map() }] };
    expect(told(await checkChange(older, before, before))).toEqual(["cel-rule spec.zone"]);
  });

  it.each([
    [{ zone: null }, ["cannot-apply spec.zone"], []],
    [{ engine: null }, [], []],
    [{ free: { a: 1 } }, ["dropped-field spec.free.a"], ["unknown-field spec.free.a"]],
  ])("is applied otherwise than it is created: %j", async (spec, applied, created) => {
    expect(told(await checkChange(context, undefined, widget(spec)))).toEqual(applied);
    expect(told(await checkChange(context, undefined, widget(spec), { apply: undefined }))).toEqual(created);
  });
});

describe("a way of applying", () => {
  const pod = (container, metadata = { name: "a" }) => ({
    apiVersion: "v1",
    kind: "Pod",
    metadata,
    spec: { containers: [{ name: "a", image: "a", ...container }] },
  });
  const ports = (...protocols) => ({ ports: protocols.map((protocol) => ({ containerPort: 53, protocol })) });

  it.each([
    [pod(ports(undefined, "TCP")), { way: "server" }, ["cannot-apply spec.containers[0].ports[1]"]],
    [pod(ports(undefined, "TCP")), { way: "client" }, ["suspect-value spec.containers[0].ports[1]"]],
    [pod(ports("UDP", "TCP")), { way: "server" }, []],
    [pod({}, { name: "a", managedFields: [] }), { way: "server" }, ["cannot-apply metadata.managedFields"]],
    [pod({}, { generateName: "a-" }), { way: "client" }, ["cannot-apply metadata.generateName"]],
    [pod({}, { generateName: "a-" }), { way: "server", replaces: true }, []],
  ])("%#: refuses what a create takes", async (manifest, apply, wanted) => {
    expect(told(await checkChange(release, undefined, manifest, { apply }))).toEqual(wanted);
  });

  it("counts kubectl's annotation as Go writes it", async () => {
    const configMap = (page) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" }, data: { page } });
    const judged = async (page, apply) => told(await checkChange(release, undefined, configMap(page), { apply }));
    const tags = "<".repeat(50_000);
    expect(await judged(tags, { way: "client" })).toEqual(["cannot-apply "]);
    expect(await judged(tags, undefined)).toEqual(["fails-later "]);
    expect(await judged(tags, { way: "server" })).toEqual([]);
    expect(await judged(tags, {})).toEqual([]);
    expect(await judged("a".repeat(260_000), { way: "client" })).toEqual([]);
  });
});

describe.runIf(hasShared)("judged cases", () => {
  const linesOf = (path) =>
    readFileSync(sharedPath(path), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));

  it("agrees with the server on changes", async () => {
    const [falseRejects, missed, refusals] = [[], [], []];
    for (const { id, before, after, crd, valid, dependsOn, status, drift } of linesOf("cases/updates.jsonl")) {
      const { findings, warnings } = await checkChange(withCrd(crd), before, after);
      const isCaught = findings.length > 0 || (warnings.length > 0 && Boolean(dependsOn || status || drift));
      if (valid && findings.length > 0) falseRejects.push(id);
      if (!valid) refusals.push(id);
      if (!valid && !isCaught) missed.push(id);
    }
    expect(falseRejects).toEqual([]);
    expect(missed.length / refusals.length).toBeLessThan(0.03);
  });

  it("agrees with the tests of OpenShift's CRDs, but for rules on a status that they leave unset", async () => {
    const disagreements = [];
    for (const folder of readdirSync(sharedPath("cases/openshift")).filter((name) => name.includes(".io"))) {
      const updates = linesOf(`cases/openshift/${folder}/cases.jsonl`).filter(({ op }) => op === "update");
      const context = withCrd(JSON.parse(readFileSync(sharedPath(`cases/openshift/${folder}/crd.json`), "utf8")));
      for (const { old, object: after, verdict } of updates) {
        const { status, warnings } = await checkChange(context, old, after, { apply: {} });
        if (status !== verdict) disagreements.push([verdict, ...warnings.map(({ code }) => code)].join());
      }
    }
    expect(disagreements).toEqual(Array(3).fill("invalid,risky-change"));
  });
});
