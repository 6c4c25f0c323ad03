// Usage: npm run snapshot -- VERSION
// Adds a release to the embedded snapshot: a real kube-apiserver's OpenAPI document, less descriptions.
import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { packageFile } from "../src/io/package-info.js";
import { snapshotFile } from "../src/sources/releases.js";
import { servedSpec, startApiServer } from "./support/apiserver.js";

// A field that is named "description" has a schema for its value, never a string.
const lessDescriptions = (key: string, value: unknown): unknown =>
  key === "description" && typeof value === "string" ? undefined : value;

const version = process.argv[2] ?? "1.34.3";
const file = snapshotFile(`v${version}`);
const server = await startApiServer(version);
try {
  const document = JSON.parse(await servedSpec(server), lessDescriptions);
  writeFileSync(packageFile(file), gzipSync(JSON.stringify(document), { level: 9 }));
  console.log(`${file}: ${Object.keys(document.definitions).length} definitions`);
} finally {
  await server.stop();
}
