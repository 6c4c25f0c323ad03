// Real specs with their descriptions, as the servers that conda-forge has give them.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { startApiServer, taggedSpec } from "./apiserver.js";
import { installedFolder } from "./programs.js";
import { scratch } from "./scratch.js";

export const SPEC_PATH = "api/openapi-spec/swagger.json";

function tagFolder(version: string): Promise<string> {
  return installedFolder(`spec-${version}`, async (folder) => {
    const server = await startApiServer(version);
    mkdirSync(dirname(join(folder, SPEC_PATH)), { recursive: true });
    writeFileSync(join(folder, SPEC_PATH), await taggedSpec(server).finally(server.stop));
  });
}

/** A folder for `gen --source`. */
export async function realReleases(...versions: string[]): Promise<string> {
  const source = scratch();
  for (const version of versions) symlinkSync(await tagFolder(version), join(source, `v${version}`));
  return source;
}
