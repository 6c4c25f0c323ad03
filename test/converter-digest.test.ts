import { appendFileSync, cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { converterDigest } from "../scripts/converter-digest.mjs";
import { packageFile } from "../src/io/package-info.js";
import { scratch } from "./support/cli.js";

const root = scratch();
let before: string;
beforeAll(async () => {
  cpSync(packageFile("src"), join(root, "src"), { recursive: true });
  symlinkSync(packageFile("node_modules"), join(root, "node_modules"));
  before = await converterDigest(root);
});

function edit(path, from, to) {
  const text = readFileSync(join(root, "src", path), "utf8");
  expect(text).toContain(from);
  writeFileSync(join(root, "src", path), text.replace(from, to));
}

test("rewording a finding, or changing a way in or out, leaves the digest alone", async () => {
  edit("check/schema/wording.ts", "put it in quotes", "quote it");
  edit("check/crd/index.ts", "must be Namespaced or Cluster", "must be Cluster or Namespaced");
  edit("cel/type-check.ts", "is not defined", "is unknown");
  edit("facts/areas/workloads.checks.ts", "but must be below", "but has to be below");
  edit("facts/values/selectors.ts", "has no such label", "lacks that label");
  for (const path of ["sources/cluster/credentials.ts", "publish/plan.ts", "generate/steps.ts"])
    appendFileSync(join(root, "src", path), "console.log(1);\n");
  appendFileSync(join(root, "src/facts/places.ts"), "// A comment.\n");
  expect(await converterDigest(root)).toBe(before);
});

test("changing a table of facts changes it", async () => {
  edit("facts/areas/storage.table.ts", "maxProperties: 512", "maxProperties: 513");
  expect(await converterDigest(root)).not.toBe(before);
});
