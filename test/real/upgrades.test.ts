import { beforeAll, describe, expect, it } from "vitest";
import { corpusPath, hasShared } from "../../scripts/support/shared.js";
import { diffCollections } from "../../src/commands/diff.js";
import { subjectOf } from "../../src/diff/wording.js";
import { kubeschemas, readJson, scratch } from "../support/cli.js";

describe.skipIf(!hasShared)("real releases", () => {
  const [site, bare] = [scratch(), scratch()];
  const gen = async (...args) =>
    expect(await kubeschemas(["gen", "--source", corpusPath("releases"), ...args])).toMatchObject({ status: 0 });
  const changes = async (from, to, where = site) => (await diffCollections({ site: where, from, to })).changes;

  beforeAll(async () => {
    await gen("--out", site, "--version", ">=1.0");
    await gen("--out", bare, "--version", "1.32.0", "--version", "1.33.0", "--spec-only");
    await gen("--out", bare, "--version", "1.33.12");
  });

  it("diff 1.24 1.25 names the removals, with replacements", async () => {
    const { stdout } = await kubeschemas(["diff", "--site", site, "1.24", "1.25"]);
    expect(stdout).toContain("batch/v1beta1 CronJob: use batch/v1 CronJob\n");
    expect(stdout).toContain("policy/v1beta1 PodSecurityPolicy: no replacement\n");
    expect((await changes("1.24", "1.25")).filter(({ breaking }) => breaking).map(subjectOf)).toEqual([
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

  it("every field said to come or go is in the schema of just one side, from each minor to the next", async () => {
    const minors = [...new Set(Object.values(readJson(site, "index.json").aliases))];
    const has = (tag, { apiVersion, kind, path }) => {
      const file = readJson(site, tag, `${apiVersion.replace("/", "-")}/${kind}.json`.toLowerCase());
      const follow = (node) => file.definitions?.[(node?.$ref ?? node?.allOf?.[0]?.$ref)?.split("/")[2]] ?? node;
      const step = (node, name) =>
        follow(name === "[]" ? node?.items : name === "*" ? node?.additionalProperties : node?.properties?.[name]);
      return path.replaceAll("[]", ".[]").split(".").reduce(step, file) !== undefined;
    };
    let checked = 0;
    for (const [at, to] of minors.slice(1).entries()) {
      for (const { change, field, places } of await changes(minors[at], to)) {
        if (change !== "field-added" && change !== "field-removed") continue;
        // Only a Pod can have ephemeral containers, so a template's schema leaves their fields out.
        const place = places.find(({ kind }) => kind === "Pod") ?? places[0];
        const sides = [has(minors[at], place), has(to, place)];
        expect(sides, `${field} in ${to}`).toEqual([change === "field-removed", change === "field-added"]);
        checked++;
      }
    }
    expect(checked).toBeGreaterThan(300);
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
    expect(await deprecated("1.32", "1.33")).toEqual(["v1 Endpoints"]);
    await gen("--out", bare, "--version", "1.35");
    await kubeschemas(["gen", "--out", bare, "--snapshot"]);
    expect(await deprecated("1.34", "1.35", bare)).toEqual([]);
  });

  it("facts are no change", async () => {
    expect(await changes("1.33.0", "1.33.12", bare)).toEqual([]);
    expect(await changes("1.32.0", "1.33.12", bare)).toEqual(await changes("1.32.0", "1.33.0", bare));
  });

  it.each([
    ["extensions/v1beta1", "Deployment", "v1.18.0", "apps/v1", true],
    ["extensions/v1beta1", "Ingress", "v1.22.0", "networking.k8s.io/v1", true],
    ["extensions/v1beta1", "NetworkPolicy", "v1.18.0", "networking.k8s.io/v1", true],
    ["policy/v1beta1", "PodSecurityPolicy", "v1.25.3", undefined, true],
    ["events.k8s.io/v1beta1", "Event", "v1.25.3", "events.k8s.io/v1", false],
    ["v1", "Event", undefined, undefined, false],
    ["v1", "Endpoints", undefined, undefined, true],
    ["autoscaling/v1", "HorizontalPodAutoscaler", undefined, undefined, false],
    ["flowcontrol.apiserver.k8s.io/v1beta1", "FlowSchema", "v1.26.1", "flowcontrol.apiserver.k8s.io/v1beta3", false],
    ["flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema", "v1.32.0", "flowcontrol.apiserver.k8s.io/v1", false],
  ])("the lifecycle knows %s %s", (apiVersion, kind, ...expected) => {
    const { kinds } = readJson(site, "index.json").lifecycle;
    const life = kinds.find((each) => each.apiVersion === apiVersion && each.kind === kind);
    expect([life.removedIn, life.replacedBy?.apiVersion, "deprecatedIn" in life]).toEqual(expected);
  });
});
