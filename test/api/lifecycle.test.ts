import { describe, expect, it } from "vitest";
import { adviceFor, announcementOf, asServed } from "../../src/api/announcements.js";
import { callsItselfDeprecated } from "../../src/api/deprecation.js";
import { deriveLifecycle } from "../../src/api/lifecycle.js";
import { replacementFor } from "../../src/api/replacement.js";

/** Kinds called Thing. A final "!" marks one as deprecated. */
const things = (apiVersions) =>
  apiVersions
    .split(" ")
    .filter(Boolean)
    .map((text) => ({ apiVersion: text.replace("!", ""), kind: "Thing", deprecated: text.endsWith("!") }));

describe("replacementFor", () => {
  it.each([
    ["the most mature version", "batch/v1beta1", "batch/v2alpha1 batch/v1", "batch/v1"],
    ["the newest beta", "a.k8s.io/v1beta1", "a.k8s.io/v1beta2 a.k8s.io/v1beta10", "a.k8s.io/v1beta10"],
    ["its own major first", "autoscaling/v2alpha1", "autoscaling/v1 autoscaling/v2beta1", "autoscaling/v2beta1"],
    ["a lower major if need be", "batch/v2alpha1", "batch/v1beta1 batch/v1", "batch/v1"],
    ["another built-in group", "extensions/v1beta1", "apps/v1beta2 apps/v1", "apps/v1"],
    ["its own group first", "events.k8s.io/v1beta1", "v1 events.k8s.io/v1", "events.k8s.io/v1"],
    ["an older version in an older release", "batch/v1", "batch/v1beta1", "batch/v1beta1"],
    ["a successor while it is still served", "batch/v1beta1", "batch/v1beta1 batch/v1", "batch/v1"],
    ["another group once it is deprecated", "extensions/v1beta1", "extensions/v1beta1! apps/v1", "apps/v1"],
    ["one that is not deprecated", "a.io/v1alpha1", "a.io/v1! a.io/v2beta1", "a.io/v2beta1"],
    ["nothing for a stable version", "autoscaling/v1", "autoscaling/v1 autoscaling/v2", undefined],
    ["nothing for the core Event", "v1", "v1 events.k8s.io/v1", undefined],
    ["nothing for a group's best version", "events.k8s.io/v1beta1", "v1 events.k8s.io/v1beta1", undefined],
    ["no built-in namesake for a CRD", "serving.knative.dev/v1alpha1", "v1", undefined],
    ["no CRD for a built-in kind", "extensions/v1beta1", "crd.projectcalico.org/v1", undefined],
    ["nothing where the kind is gone", "policy/v1beta1", "", undefined],
  ])("picks %s", (_, apiVersion, served, expected) => {
    expect(replacementFor({ apiVersion, kind: "Thing" }, things(served))?.apiVersion).toBe(expected);
  });
});

describe("deriveLifecycle", () => {
  const derive = (...served) =>
    deriveLifecycle(served.map((text, minor) => ({ name: `v1.${minor}.0`, kinds: things(text) })));

  it("names the replacement that the removing release serves", () => {
    const [first, second] = derive("a/v1beta1", "a/v1beta1! a/v1beta2", "a/v1beta2", "a/v1");
    expect(first).toEqual({
      apiVersion: "a/v1beta1",
      kind: "Thing",
      first: "v1.0.0",
      last: "v1.1.0",
      removedIn: "v1.2.0",
      deprecatedIn: "v1.1.0",
      replacedBy: { apiVersion: "a/v1beta2", kind: "Thing" },
    });
    expect(second.replacedBy.apiVersion).toBe("a/v1");
  });

  it("records gaps, and calls no kind removed that came back", () => {
    const [life] = derive("a/v1", "a/v1", "", "a/v1");
    expect(life.spans).toEqual([
      ["v1.0.0", "v1.1.0"],
      ["v1.3.0", "v1.3.0"],
    ]);
    expect(life.removedIn).toBeUndefined();
  });

  it("forgets a deprecation that was taken back", () => {
    expect(derive("v1!", "v1 a/v1!")[0].deprecatedIn).toBeUndefined();
  });

  it("keeps a deprecation across a release that has no descriptions", () => {
    expect(derive("v1!", "v1", "v1!")[0].deprecatedIn).toBe("v1.0.0");
  });

  it("works on one release, and on none", () => {
    expect(derive("a/v1beta1 a/v1")[0]).toMatchObject({ last: "v1.0.0", replacedBy: { apiVersion: "a/v1" } });
    expect(derive()).toEqual([]);
  });
});

describe("what Kubernetes has announced", () => {
  const named = (...keys) => keys.map((key) => ({ apiVersion: key.split(" ")[0], kind: key.split(" ")[1] }));
  const lifeOf = (releases) =>
    deriveLifecycle(Object.entries(releases).map(([name, keys]) => ({ name, kinds: named(...keys) })))[0];

  it("dates a removal by the server, not by the spec that still lists the kind", () => {
    const both = ["extensions/v1beta1 Deployment", "apps/v1 Deployment"];
    expect(lifeOf({ "v1.15.0": both, "v1.16.0": both, "v1.17.0": both })).toMatchObject({
      last: "v1.15.0",
      removedIn: "v1.16.0",
      replacedBy: { apiVersion: "apps/v1" },
    });
    expect(asServed(named(...both), "v1.17.0")).toHaveLength(1);
    expect(asServed(named(...both), "my-cluster")).toHaveLength(2);
  });

  it("dates a deprecation that no description tells of, and gives the planned removal", () => {
    const served = ["batch/v1beta1 CronJob"];
    const life = lifeOf({ "v1.20.0": served, "v1.21.0": served });
    expect(life).toMatchObject({ deprecatedIn: "v1.21.0", plannedRemoval: "1.25" });
  });

  it("follows a plan that changed", () => {
    const [bundle] = named("certificates.k8s.io/v1alpha1 ClusterTrustBundle");
    expect([30, 33, 35].map((minor) => announcementOf(bundle, minor).removedIn)).toEqual([32, 37, 37]);
  });

  it.each([
    ["batch/v2alpha1 ScheduledJob", "batch/v1beta1 CronJob"],
    ["v1 Endpoints", "discovery.k8s.io/v1 EndpointSlice"],
  ])("replaces %s with %s", (old, successor) => {
    expect(replacementFor(named(old)[0], named(successor))).toEqual(named(successor)[0]);
  });

  it("advises on a kind that no kind replaces, and not on a namesake", () => {
    const advice = named("policy/v1beta1 PodSecurityPolicy", "example.com/v1 PodSecurityPolicy").map(adviceFor);
    expect(advice).toEqual([expect.stringContaining("Pod Security Admission"), undefined]);
  });

  it("never calls a meta kind removed", () => {
    expect(lifeOf({ "v1.30.0": ["v1 APIGroup"], "v1.31.0": [] }).removedIn).toBeUndefined();
  });
});

describe("callsItselfDeprecated", () => {
  it.each([
    ["DEPRECATED 1.9 - use another.", true],
    ["A list of things Deprecated in v1.17 in favor of others.", true],
    ["A thing.\n\nDeprecated: gone soon.", true],
    ["Thing is deprecated.", true],
    ["This API has been deprecated.", true],
    ["Deprecated fields are ignored.", false],
    ["The size field is deprecated.", false],
    ["Reports which API is deprecated.", false],
    [undefined, false],
  ])("reads %j as %s", (description, expected) => {
    expect(callsItselfDeprecated({ group: "", version: "v1", kind: "Thing" }, description)).toBe(expected);
  });
});
