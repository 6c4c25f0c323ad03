import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { typeNames } from "../../src/convert/render/type-names.js";
import { generateReleases } from "../../src/generate/generate.js";
import { publishSite } from "../../src/publish/publish.js";
import { verifySite } from "../../src/site/verify.js";
import { readJson, scratch } from "../support/cli.js";
import { tinyReleases } from "../support/tiny-releases.js";

test("a type has the names that charts use, and a name that two could claim goes to neither", () => {
  const kind = (definition, group, version) => ({ definition, group, version, kind: definition.split(".").at(-1) });
  const kinds = [
    kind("io.k8s.api.resource.v1.ResourceClaim", "resource.k8s.io", "v1"),
    kind("io.k8s.api.apiserverinternal.v1.StorageVersion", "internal.apiserver.k8s.io", "v1"),
  ];
  const wanted = {
    "io.k8s.api.core.v1.PodSpec": ["podspec-v1", "podspec"],
    "io.k8s.kubernetes.pkg.api.v1.Probe": ["probe-v1", "probe"],
    "v1beta1.JobSpec": ["jobspec-v1beta1", "jobspec"],
    "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta": ["objectmeta-meta-v1", "objectmeta"],
    "io.k8s.apimachinery.pkg.api.resource.Quantity": ["quantity-resource", "quantity"],
    "io.k8s.api.autoscaling.v1.Metric": ["metric-autoscaling-v1"],
    "io.k8s.api.autoscaling.v2.Metric": ["metric-autoscaling-v2"],
    "io.k8s.api.core.v1.ResourceClaim": ["resourceclaim-v1"],
    "io.k8s.api.core.v1.All": ["all-v1"],
    "io.k8s.api.apiserverinternal.v1.Spec": ["spec-apiserverinternal-v1", "spec-internal-v1", "spec"],
  };
  const definitions = [...Object.keys(wanted), "a/../b", ...kinds.map(({ definition }) => definition)];
  expect(Object.fromEntries(typeNames(definitions, kinds))).toEqual(wanted);
});

test("types add files and change none, and follow into aliases and a target without descriptions", async () => {
  const [out, target, source] = [scratch(), scratch(), tinyReleases()];
  const gen = (types) => generateReleases({ out, source, versions: ["1.21.0"], types });
  await gen(false);
  const kind = () => readFileSync(join(out, "v1.21.0-strict/toys-v1/widget.json"), "utf8");
  const [before, plain] = [kind(), readdirSync(join(out, "latest-standalone"))];
  expect(await gen(true)).toMatchObject([{ status: "changed" }]);
  expect(kind()).toBe(before);
  expect(readdirSync(join(out, "latest-standalone")).filter((file) => !plain.includes(file))).toEqual([
    "widgetspec-io-example.json",
    "widgetspec.json",
  ]);

  await publishSite({ site: out, target, descriptions: false });
  expect((await verifySite(target)).problems).toEqual([]);
  const verdicts = (variant) =>
    [{ size: 1, parts: [{ size: 2 }] }, null, { size: 1, parts: [{}] }, { size: 1, colour: "red" }].map((value) =>
      new Ajv({ strict: false }).validate(readJson(target, variant, "widgetspec.json"), value),
    );
  expect(verdicts("v1.21-standalone")).toEqual([true, true, false, true]);
  expect(verdicts("v1.21-standalone-strict")).toEqual([true, true, false, false]);
});
