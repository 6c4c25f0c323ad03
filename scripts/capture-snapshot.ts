// Writes the embedded snapshot: a real kube-apiserver's OpenAPI document, less descriptions.
import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { packageFile } from "../src/io/package-info.js";
import { SNAPSHOT_FILE, SNAPSHOT_TAG } from "../src/sources/releases.js";
import { servedSpec, startApiServer } from "./support/apiserver.js";

// A field that is named "description" has a schema for its value, never a string.
const lessDescriptions = (key: string, value: unknown): unknown =>
  key === "description" && typeof value === "string" ? undefined : value;

const server = await startApiServer(SNAPSHOT_TAG.slice(1));
try {
  const document = JSON.parse(await servedSpec(server), lessDescriptions);
  writeFileSync(packageFile(SNAPSHOT_FILE), gzipSync(JSON.stringify(document), { level: 9 }));
  console.log(`${SNAPSHOT_FILE}: ${Object.keys(document.definitions).length} definitions`);
} finally {
  await server.stop();
}
