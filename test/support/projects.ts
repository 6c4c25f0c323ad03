import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { pack } from "tar-stream";
import { sha256 } from "../../src/base/digest.js";
import { kubeschemas, scratch } from "./cli.js";
import { widgetCrd } from "./crds.js";
import { serve } from "./http.js";

const asContent = (content) =>
  typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content);

/** A CRD of `kind` in `group`, whose spec has `fields`, all integers. */
export function crdOf(kind, group, fields = ["size"]) {
  const properties = Object.fromEntries(fields.map((field) => [field, { type: "integer" }]));
  const crd = widgetCrd({ spec: { type: "object", properties } }, { group });
  const plural = `${kind.toLowerCase()}s`;
  return { ...crd, metadata: { name: `${plural}.${group}` }, spec: { ...crd.spec, names: { kind, plural } } };
}

export const resourceOf = (kind, group, spec = { size: 1 }) => ({
  apiVersion: `${group}/v1`,
  kind,
  metadata: { name: "a" },
  spec,
});

export async function archiveOf(files) {
  const tar = pack();
  for (const [name, content] of Object.entries(files)) tar.entry({ name }, asContent(content));
  tar.finalize();
  const chunks = [];
  for await (const chunk of tar) chunks.push(chunk);
  return gzipSync(Buffer.concat(chunks), { level: 1 });
}

export function chartOf(name, version, files) {
  const all = { "Chart.yaml": { apiVersion: "v2", name, version }, ...files };
  return archiveOf(Object.fromEntries(Object.entries(all).map(([path, content]) => [`${name}/${path}`, content])));
}

/** Serves `archives`, by version, as the chart `name`. The test may change them and `digests` as it goes. */
export async function helmRepository(name, archives) {
  const digests = {};
  const server = await serve((request, response) => {
    const path = request.url.split("?")[0];
    if (path === "/charts/index.yaml") {
      const versions = Object.entries(archives).map(([version, archive]) => ({
        version,
        urls: [`files/${version}.tgz`],
        digest: digests[version] ?? sha256(archive),
      }));
      return response.end(JSON.stringify({ apiVersion: "v1", entries: { [name]: [null, ...versions] } }));
    }
    const archive = archives[/^\/charts\/files\/(.+)\.tgz$/.exec(path)?.[1]];
    if (archive) response.writeHead(200, { "content-encoding": "gzip" }).end(archive);
    else response.writeHead(404).end();
  });
  return { ...server, url: `${server.url}/charts`, digests };
}

/** A real repository. `tag` commits exactly `files`, and returns the commit. */
export function gitRepository({ filters = true } = {}) {
  const folder = scratch();
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const git = (...args) => execFileSync("git", ["-C", folder, ...identity, ...args], { encoding: "utf8" }).trim();
  git("init", "--quiet");
  git("config", "uploadpack.allowFilter", String(filters));
  function tag(name, files, prepare = (_folder) => {}) {
    for (const old of readdirSync(folder)) if (old !== ".git") rmSync(join(folder, old), { recursive: true });
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), asContent(content));
    }
    prepare(folder);
    git("add", "--all");
    git("commit", "--quiet", "--allow-empty", "--message", "release");
    git("tag", "--annotate", "--message", "release", "--", name);
    return git("rev-parse", "HEAD");
  }
  return { folder, url: `file://${folder}`, git, tag };
}

/** Runs a pipeline of `projects` into `site`. */
export function runProjects(projects, site, { args = [], env = {}, targets = undefined } = {}) {
  const folder = scratch({ "pipeline.yaml": { formatVersion: 1, projects, targets } });
  return kubeschemas(["run", join(folder, "pipeline.yaml"), "--out", site, ...args], { env });
}
