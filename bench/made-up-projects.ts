// Projects for a host of thousands of versions, as charts in a Helm repository on loopback.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { pack } from "tar-stream";
import { sha256 } from "../src/base/digest.js";
import { crdOf } from "./inputs.js";

const VERSIONS = ["1.0.0", "1.0.1", "1.0.2", "1.1.0", "1.1.1", "1.1.2", "1.2.0", "1.2.1", "1.2.2", "1.2.3"];
const KINDS = ["Cluster", "Backup", "Restore", "Policy"];
const FIELDS = 60;

/** Each field's text is its project's own. Each version adds a field to each kind, so no two share a schema. */
function crd(project: string, kind: string, version: string): object {
  const fields = Array.from({ length: FIELDS + VERSIONS.indexOf(version) }, (_, number) => [
    `field${number}`,
    { type: "string", description: `Sets ${sha256(project, kind, String(number))} for this ${kind}.` },
  ]);
  return crdOf(`${project}.example.com`, kind, { type: "object", properties: Object.fromEntries(fields) });
}

async function chart(name: string, version: string): Promise<Buffer> {
  const tar = pack();
  tar.entry({ name: `${name}/Chart.yaml` }, JSON.stringify({ apiVersion: "v2", name, version }));
  for (const kind of KINDS) tar.entry({ name: `${name}/crds/${kind}.json` }, JSON.stringify(crd(name, kind, version)));
  tar.finalize();
  return gzipSync(await buffer(tar), { level: 1 });
}

export async function startMadeUpProjects(count: number) {
  const server = createServer(async ({ url = "" }, response) => {
    const [, name = "", file = ""] = url.split("/");
    if (file !== "index.yaml") return void response.end(await chart(name, file.replace(/\.tgz$/, "")));
    const charts = VERSIONS.map((version) => ({ version, urls: [`${version}.tgz`] }));
    response.end(JSON.stringify({ apiVersion: "v1", entries: { [name]: charts } }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const names = Array.from({ length: count }, (_, number) => `${sha256(String(number)).slice(0, 6)}-operator`);
  return {
    entries: names.map((name) => ({ name, chart: `${url}/${name}`, groups: [`${name}.example.com`], versions: "*" })),
    versions: names.flatMap((name) => VERSIONS.map((version) => `${name}@${version}`)),
    stop: () => server.close().closeAllConnections(),
  };
}
