import { beforeAll, describe, expect, it } from "vitest";
import { realReleases } from "../../scripts/support/real-releases.js";
import { corpusPath, hasShared } from "../../scripts/support/shared.js";
import { diffCollections } from "../../src/commands/diff.js";
import { subjectOf } from "../../src/diff/wording.js";
import { kubeschemas, readJson, scratch } from "../support/cli.js";
import { siteOf } from "../support/manifests.js";
import { snapshotSpec, sourceFiles } from "../support/specs.js";
import { checkChanges } from "../support/true-changes.js";

it("tells of an edited spec only what its schemas bear out", async () => {
  const edited = snapshotSpec();
  const type = (name) => edited.definitions[`io.k8s.api.${name}`];
  const require = (name, field) => Object.assign(type(name), { required: [...(type(name).required ?? []), field] });
  // The server needs the first anyway, and checks nothing in the second.
  require("batch.v1.CronJob", "spec");
  require("apps.v1.DeploymentStatus", "replicas");
  require("apps.v1.DeploymentSpec", "paused");
  type("apps.v1.StatefulSetStatus").properties.extra = { type: "string" };
  require("apps.v1.StatefulSetStatus", "extra");
  type("core.v1.Container").required = [];
  type("core.v1.PodSpec").properties.hostPID = { type: "string" };
  delete type("core.v1.PodSpec").properties.hostIPC;
  const [site, source] = [scratch(), scratch(sourceFiles({ "v1.34.0": snapshotSpec(), "v1.34.1": edited }))];
  expect(await kubeschemas(["gen", "--all", "--source", source, "--out", site])).toMatchObject({ status: 0 });

  const difference = await diffCollections({ site, from: "1.34.0", to: "1.34.1" });
  checkChanges(site, difference);
  const breaking = difference.changes.filter((change) => change.breaking).map(subjectOf);
  expect(breaking).toEqual(["PodSpec.hostIPC", "PodSpec.hostPID", "DeploymentSpec.paused"]);
  expect(difference.changes).toContainEqual(
    expect.objectContaining({ change: "field-added", field: "StatefulSetStatus.extra" }),
  );
});

it("diff 1.24 1.25 names the removals, with replacements", async () => {
  const site = await siteOf(["--all", "--source", await realReleases("1.24.3", "1.25.3")]);
  const { stdout } = await kubeschemas(["diff", "--site", site, "1.24", "1.25"]);
  expect(stdout).toContain("batch/v1beta1 CronJob: use batch/v1 CronJob\n");
  expect(stdout).toContain("policy/v1beta1 PodSecurityPolicy: use Pod Security Admission");
  const difference = await diffCollections({ site, from: "1.24", to: "1.25" });
  checkChanges(site, difference);
  expect(difference.changes.filter(({ breaking }) => breaking).map(subjectOf)).toEqual([
    "autoscaling/v2beta1 HorizontalPodAutoscaler",
    "batch/v1beta1 CronJob",
    "discovery.k8s.io/v1beta1 EndpointSlice",
    "events.k8s.io/v1beta1 Event",
    "node.k8s.io/v1beta1 RuntimeClass",
    "policy/v1beta1 PodDisruptionBudget",
    "policy/v1beta1 PodSecurityPolicy",
    "ObjectMeta.clusterName",
  ]);
});

describe.skipIf(!hasShared)("the releases of the corpus", () => {
  const [site, bare] = [scratch(), scratch()];
  const gen = async (...args) =>
    expect(await kubeschemas(["gen", "--source", corpusPath("releases"), ...args])).toMatchObject({ status: 0 });
  const changes = async (from, to, where = site) => (await diffCollections({ site: where, from, to })).changes;

  beforeAll(async () => {
    await gen("--out", site, "--version", ">=1.0");
    await gen("--out", bare, "--version", "1.32.0", "--version", "1.33.0", "--spec-only");
    await gen("--out", bare, "--version", "1.33.12");
  });

  it("dates a removal by the server, as the lifecycle does", async () => {
    const removed = async (...sides) =>
      (await changes(...sides)).filter(({ change }) => change === "kind-removed").map(subjectOf);
    expect(await removed("1.15", "1.16")).toContain("extensions/v1beta1 Deployment");
    expect(await removed("1.17", "1.18")).not.toContain("extensions/v1beta1 Deployment");
  });

  it("every change is borne out by the two published schemas, from each minor to the next", async () => {
    const minors = [...new Set(Object.values(readJson(site, "index.json").aliases))];
    const counts = {};
    for (const [at, to] of minors.slice(1).entries()) {
      for (const sort of checkChanges(site, await diffCollections({ site, from: minors[at], to })))
        counts[sort] = (counts[sort] ?? 0) + 1;
    }
    console.log(counts);
    expect(Object.keys(counts)).toEqual(expect.arrayContaining(["kind-removed", "field-removed", "field-required"]));
    expect(counts["field-added"]).toBeGreaterThan(300);
  });

  it("calls nothing newly required that both schemas treat alike", async () => {
    const difference = await diffCollections({ site, from: "1.32.3", to: "1.36.0" });
    checkChanges(site, difference);
    expect(difference.changes.filter(({ field }) => field === "CronJob.spec")).toEqual([]);
  });

  it.each([
    ["1.2", "1.5"],
    ["1.5", "1.6"],
    ["1.26", "1.27"],
  ])("another dialect or other type names retype nothing from %s to %s", async (from, to) => {
    expect((await changes(from, to)).filter(({ change }) => change === "field-retyped")).toEqual([]);
  });

  it("tells a new deprecation, but none that the snapshot merely has no words for", async () => {
    const deprecated = async (...sides) =>
      (await changes(...sides)).filter(({ change }) => change === "kind-deprecated").map(subjectOf);
    expect(await deprecated("1.32", "1.33")).toContain("v1 Endpoints");
    await gen("--out", bare, "--version", "1.35");
    await kubeschemas(["gen", "--out", bare, "--snapshot", "--version", "1.34.3"]);
    expect(await deprecated("1.34", "1.35", bare)).toEqual(await deprecated("1.34", "1.35"));
  });

  it("facts are no change", async () => {
    expect(await changes("1.33.0", "1.33.12", bare)).toEqual([]);
    expect(await changes("1.32.0", "1.33.12", bare)).toEqual(await changes("1.32.0", "1.33.0", bare));
  });

  it.each([
    ["extensions/v1beta1", "Deployment", "v1.16.3", "apps/v1", true],
    ["extensions/v1beta1", "Ingress", "v1.22.0", "networking.k8s.io/v1", true],
    ["extensions/v1beta1", "NetworkPolicy", "v1.16.3", "networking.k8s.io/v1", true],
    ["policy/v1beta1", "PodSecurityPolicy", "v1.25.3", undefined, true],
    ["events.k8s.io/v1beta1", "Event", "v1.25.3", "events.k8s.io/v1", true],
    ["v1", "Event", undefined, undefined, false],
    ["v1", "Endpoints", undefined, "discovery.k8s.io/v1", true],
    ["autoscaling/v1", "HorizontalPodAutoscaler", undefined, undefined, false],
    ["flowcontrol.apiserver.k8s.io/v1beta1", "FlowSchema", "v1.26.1", "flowcontrol.apiserver.k8s.io/v1beta3", true],
    ["flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema", "v1.32.0", "flowcontrol.apiserver.k8s.io/v1", true],
  ])("the lifecycle knows %s %s", (apiVersion, kind, ...expected) => {
    const { kinds } = readJson(site, "index.json").lifecycle;
    const life = kinds.find((each) => each.apiVersion === apiVersion && each.kind === kind);
    expect([life.removedIn, life.replacedBy?.apiVersion, "deprecatedIn" in life]).toEqual(expected);
  });
});
