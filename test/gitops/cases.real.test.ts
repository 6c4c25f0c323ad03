// The shared small repositories that need no download. tools/score-repositories.mjs runs the others too.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { hasShared, sharedPath } from "../../scripts/support/shared.js";
import { told } from "../support/deploying.js";
import { usePrograms } from "../support/rendering.js";

function filesBelow(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  const paths = entries.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, "utf8")]));
}

describe.runIf(hasShared)("the shared cases", () => {
  beforeAll(() => usePrograms());

  it("raise no false alarm, and each mistake is found in its file", async () => {
    const lines = readFileSync(sharedPath("cases/repositories.jsonl"), "utf8").trim().split("\n");
    const wrong = [];
    for (const { id, files, at, expect: verdict } of lines
      .map((line) => JSON.parse(line))
      .filter(({ charts }) => !charts)) {
      const { places } = await told(files, { remote: "https://git.example.com/shop.git" });
      const isRight =
        verdict === "pass" ? places.length === 0 : places.some((place) => at.includes(place.split(":")[0]));
      if (!isRight) wrong.push(id);
    }
    expect(wrong).toEqual([]);
  });

  it.each([
    ["post-renderer", [/^bad-value apps\/shop.yaml/]],
    ["values-from", []],
    ["values-schema", [/^unrendered apps\/\S+ .*replica\b/]],
    ["variable-as-list", [/^unchecked/, /^unseen variable/]],
    // Its Deployment has no namespace either.
    ["flux-repeated-port", [/^cannot-apply/, /^cannot-deploy .* metadata:$/]],
  ])("give the right result for %s", async (name, expected) => {
    const { said } = await told(filesBelow(sharedPath(`cases/faults/${name}`)), { remote: "" });
    expect(said).toEqual(expected.map((each) => expect.stringMatching(each)));
  });
});
