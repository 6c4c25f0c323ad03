import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { kubeschemas, readJson, scratch } from "../support/cli.js";
import { DEPLOYMENT, ONE_RELEASE, siteOf } from "../support/manifests.js";

test("a site that another version made gets the rules of this one, and is left as it is", async () => {
  // Its files have no rules at all, though its index says that they have.
  const site = await siteOf([...ONE_RELEASE, "--spec-only"]);
  const [root, index] = [readJson(site, "index.json"), readJson(site, "v1.34.3/index.json")];
  const older = JSON.stringify({ ...root, collections: root.collections.map((each) => ({ ...each, recipe: "old" })) });
  writeFileSync(join(site, "index.json"), older);
  writeFileSync(join(site, "v1.34.3/index.json"), JSON.stringify({ ...index, facts: { rules: "all" } }));

  const wrong = DEPLOYMENT.replace("      app: web", "      app: shop").replace("replicas: 2", "replicas: -1");
  const cwd = scratch({ "sound/a.yaml": DEPLOYMENT, "wrong/a.yaml": wrong });
  const { findings, summary } = JSON.parse(
    (await kubeschemas(["validate", ".", "--site", site, "--json"], { cwd })).stdout,
  );
  expect(findings.map(({ path }) => path)).toEqual(["spec.replicas", "spec.selector.matchLabels.app"]);
  expect(summary).toMatchObject({ valid: 1, invalid: 1 });
  expect(readFileSync(join(site, "index.json"), "utf8")).toBe(older);
});
