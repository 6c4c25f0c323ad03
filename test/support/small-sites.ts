import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../src/base/digest.js";
import { generateReleases } from "../../src/generate/generate.js";
import { scratch } from "./cli.js";

/** A spec that serves `kinds` in example.k8s.io/v1. `note` is the description of each. */
export function smallSpec(kinds = ["Widget"], note = "A thing.") {
  const definition = (kind) => ({
    description: note,
    type: "object",
    properties: { description: { description: "What it is for.", type: "string" } },
    "x-kubernetes-group-version-kind": [{ group: "example.k8s.io", version: "v1", kind }],
  });
  const definitions = Object.fromEntries(kinds.map((kind) => [`io.k8s.api.example.v1.${kind}`, definition(kind)]));
  return { swagger: "2.0", paths: {}, definitions };
}

/** A folder for --source, from specs by tag. */
export const sourceOf = (specs) =>
  scratch(
    Object.fromEntries(Object.entries(specs).map(([tag, spec]) => [`${tag}/api/openapi-spec/swagger.json`, spec])),
  );

export async function siteOf(specs) {
  const out = scratch();
  const outcomes = await generateReleases({ out, source: sourceOf(specs), all: true });
  for (const outcome of outcomes) if (outcome.status === "failed") throw new Error(outcome.error);
  return out;
}

/** The digest of each file in a folder, without the site's store and the files that only a static host needs. */
export function digestsIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter(
    (path) => !/^(\.objects|\.nojekyll|404\.html)/.test(path) && statSync(join(folder, path)).isFile(),
  );
  return Object.fromEntries(paths.map((path) => [path, sha256(readFileSync(join(folder, path)))]));
}
