import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, expect } from "vitest";
import { readCrdSet } from "../../src/generate/crds.js";
import { generateCollection } from "../../src/generate/named.js";
import { kubeschemas, scratch } from "./cli.js";
import { tinyCrd, tinyReleases } from "./tiny-releases.js";

export async function succeed(...args) {
  expect(await kubeschemas(args)).toMatchObject({ status: 0 });
}

const text = { type: "string" };

/** A CRD with the fields `spec` in each of `versions`. */
export function crd(group, kind, versions, spec, shortNames = undefined) {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: "object", properties: { spec: { type: "object", ...spec } } } };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: "Namespaced",
      names: { kind, plural, shortNames },
      versions: versions.map((name, position) => ({ name, served: true, storage: position === 0, schema })),
    },
  };
}

/** One version of a project, as if it had come from its repository. */
export async function projectVersion(name, crds) {
  const set = await readCrdSet({
    name: "any",
    inputs: [scratch(Object.fromEntries(crds.map((each, at) => [`${at}.json`, each])))],
  });
  return { ...set, name, type: "project" as const };
}

const rule = (expression, message) => ({ "x-kubernetes-validations": [{ rule: expression, message }] });

function helmRelease(versions, more) {
  const retries = { type: "integer", ...rule("self >= -1", "retries must be -1 or more") };
  const values = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  const properties = { chart: text, values, install: { type: "object", properties: { retries } }, ...more };
  return crd("helm.example.io", "HelmRelease", versions, { properties, ...rule("has(self.chart)", "needs a chart") }, [
    "hr",
  ]);
}

/** Tiny releases 1.20 and 1.21, the real 1.34.3, a set of CRDs, and two projects. */
export async function buildBrowserSite(site) {
  await succeed("gen", "--all", "--source", tinyReleases(), "--out", site);
  await succeed("gen", "--snapshot", "--version", "1.34.3", "--out", site);
  const tail = { type: "string", maxLength: 9, default: "long", ...rule("self != 'x'", undefined) };
  await succeed("gen", "--crd", tinyCrd({ tail }), "--name", "kites", "--out", site);
  const versions = {
    "deployer@1.9.0": [helmRelease(["v1beta1"], { force: text })],
    "deployer@1.10.0": [helmRelease(["v1", "v1beta1"], { force: text })],
    "deployer@1.11.2": [helmRelease(["v1"], { timeout: text })],
    "issuer@0.3.0": [crd("certs.example.io", "Certificate", ["v1"], { properties: { host: text } })],
  };
  for (const [name, crds] of Object.entries(versions)) await generateCollection(site, await projectVersion(name, crds));
}

const servers = [];
afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
});

/**
 * A plain file host with `folder` under a base path, which any origin may read. `before` may delay an answer, or give
 * a status to fail with, or other content.
 */
export async function host(folder, before = async (_path): Promise<number | Buffer | undefined> => undefined) {
  const base = "/team/schemas/";
  const server = createServer(async (request, response) => {
    const path = join(folder, request.url.split("?")[0].slice(base.length) || "index.html");
    const answer =
      (await before(path)) ?? (request.url.startsWith(base) && existsSync(path) ? readFileSync(path) : 404);
    const isFailure = typeof answer === "number";
    response.writeHead(isFailure ? answer : 200, {
      "content-type": path.endsWith(".html") ? "text/html" : "text/plain",
      "access-control-allow-origin": "*",
    });
    response.end(isFailure ? undefined : answer);
  }).listen(0, "127.0.0.1");
  servers.push(server);
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}${base}`;
}
