// validate and its peers, each with the schemas that it makes of a server's release.

import { execFileSync, spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { remembered } from "../../src/base/sharing.js";
import { generateReleases } from "../../src/generate/generate.js";
import { validateManifests } from "../../src/validate/validate.js";
import { type ApiServer, taggedSpec } from "../support/apiserver.js";
import { FLUX_SCHEMA, hasFluxSchema, kubeconform, openapi2jsonschema } from "../support/programs.js";
import { scratch } from "../support/scratch.js";
import type { Checker } from "./compare.js";

/** A site with the server's own release, which its callers share. */
export const siteOfServer = remembered(async (server: ApiServer): Promise<string> => {
  const { version } = server;
  const source = scratch({ [`v${version}/api/openapi-spec/swagger.json`]: await taggedSpec(server) });
  const site = scratch();
  await generateReleases({ out: site, source, versions: [version] });
  return site;
});

export async function validateChecker(server: ApiServer): Promise<Checker> {
  const { version } = server;
  const site = await siteOfServer(server);
  return async (contents) => {
    const manifests = contents.map((content, position) => ({ name: `${position}`, content: content as object }));
    const faults: (string | undefined)[] = [];
    for await (const result of (await validateManifests({ site, version, manifests, gates: server.gates })).results) {
      if (result.type !== "resource") throw new Error(`validate did not check a manifest: ${JSON.stringify(result)}`);
      const [finding] = result.findings;
      faults[Number(result.file)] = finding && `${finding.path}: ${finding.message}`;
    }
    return faults;
  };
}

/** Runs a program on a folder that has a file for each manifest. `failedFiles` reads its JSON report. */
function programChecker<Output>(argv: string[], failedFiles: (output: Output) => string[]): Checker {
  const [program = "", ...args] = argv;
  return async (manifests) => {
    const folder = scratch(Object.fromEntries(manifests.map((manifest, position) => [`${position}.yaml`, manifest])));
    const { stdout } = spawnSync(program, [...args, folder], { encoding: "utf8", maxBuffer: 2 ** 30 });
    rmSync(folder, { recursive: true });
    const failed = new Set(failedFiles(JSON.parse(stdout)).map((file) => Number(basename(file, ".yaml"))));
    return manifests.map((_, position) => (failed.has(position) ? "rejected" : undefined));
  };
}

function fluxSchemaChecker(spec: string): Checker {
  const schemas = scratch();
  execFileSync(FLUX_SCHEMA, ["extract", "k8s", spec, "--output-dir", schemas], { stdio: "ignore" });
  return programChecker<{ report: { results: { source: string; status: string }[] } }>(
    [FLUX_SCHEMA, "validate", "--schema-location", schemas, "--output", "json"],
    ({ report }) => report.results.filter(({ status }) => status === "invalid").map(({ source }) => source),
  );
}

async function openapi2jsonschemaChecker(spec: string, version: string): Promise<Checker> {
  const cwd = scratch();
  const flags = ["--kubernetes", "--expanded", "--stand-alone", "--strict", "-o", `v${version}-standalone-strict`];
  execFileSync(await openapi2jsonschema(), [...flags, spec], { cwd, stdio: "ignore" });
  return programChecker<{ resources: { filename: string }[] }>(
    [await kubeconform(), "-strict", "-output", "json", "-kubernetes-version", version, "-schema-location", cwd],
    ({ resources }) => resources.map(({ filename }) => filename),
  );
}

export async function peerCheckers(server: ApiServer): Promise<Record<string, Checker>> {
  const spec = join(scratch({ "swagger.json": await taggedSpec(server) }), "swagger.json");
  const peers = { openapi2jsonschema: await openapi2jsonschemaChecker(spec, server.version) };
  if (hasFluxSchema()) return { [FLUX_SCHEMA]: fluxSchemaChecker(spec), ...peers };
  console.error(`${FLUX_SCHEMA} is not on the PATH, and is left out`);
  return peers;
}
