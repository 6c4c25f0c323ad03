// Folders of manifests, a hundred files to each subfolder.
import { readFileSync } from "node:fs";
import { stringify } from "yaml";
import { scratch } from "../scripts/support/scratch.js";
import { sharedPath } from "../scripts/support/shared.js";
import { packageFile } from "../src/io/package-info.js";

export const DEPLOYMENT = packageFile("test/fixtures/validate/deployment.yaml");
const APPLICATION = packageFile("test/fixtures/validate/application.yaml");
const IN_A_FOLDER = 100;

function folderOf(count: number, textOf: (number: number) => string | undefined, isKustomized = false): string {
  const files: Record<string, unknown> = {};
  for (let start = 0; start < count; start += IN_A_FOLDER) {
    const folder = `team-${start / IN_A_FOLDER}`;
    const numbers = Array.from({ length: IN_A_FOLDER }, (_, n) => start + n);
    for (const n of numbers) files[`${folder}/${n}.yaml`] = textOf(n);
    if (isKustomized) files[`${folder}/kustomization.yaml`] = { resources: numbers.map((n) => `${n}.yaml`) };
  }
  return scratch(files);
}

/** Each file is one resource of a small application, under a name of its own. */
export function applications(count: number, { isKustomized = false } = {}): string {
  const texts = [DEPLOYMENT, APPLICATION].flatMap((file) => readFileSync(file, "utf8").split("---\n"));
  return folderOf(count, (n) => texts[n % texts.length]?.replaceAll("web", `web-${n}`), isKustomized);
}

export function publicManifests(count: number): string {
  const lines = readFileSync(sharedPath("cases/wild.jsonl"), "utf8").trim().split("\n");
  const texts = lines.map((line) => stringify(JSON.parse(line).object, { version: "1.1" }));
  return folderOf(count, (n) => texts[n % texts.length]);
}
