import { appendFileSync, cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { converterDigest } from "../scripts/converter-digest.mjs";
import { packageFile } from "../src/io/package-info.js";
import { scratch } from "./support/cli.js";

test("the digest follows the code that decides a schema's bytes, and nothing else", async () => {
  const root = scratch();
  cpSync(packageFile("src"), join(root, "src"), { recursive: true });
  symlinkSync(packageFile("node_modules"), join(root, "node_modules"));
  const before = await converterDigest(root);

  appendFileSync(join(root, "src/sources/cluster/credentials.ts"), "console.log(1);\n");
  appendFileSync(join(root, "src/publish/plan.ts"), "console.log(1);\n");
  const places = join(root, "src/facts/places.ts");
  appendFileSync(places, "// A comment.\n");
  expect(await converterDigest(root)).toBe(before);

  writeFileSync(places, readFileSync(places, "utf8").replace('"[]"', '"()"'));
  expect(await converterDigest(root)).not.toBe(before);
});
