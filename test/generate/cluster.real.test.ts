import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { installCrd, servedVersions } from "../../scripts/agreement/custom-resources.js";
import { servedSpec, startApiServer } from "../../scripts/support/apiserver.js";
import { hasShared, sharedPath } from "../../scripts/support/shared.js";
import { factsFor } from "../../src/facts/index.js";
import { compile } from "../support/ajv.js";
import { kubeschemas, readJson, run, scratch } from "../support/cli.js";
import { CRD_CASES } from "../support/crd-cases.js";
import { convert } from "../support/crds.js";
import { serve } from "../support/http.js";
import { kubeconfigOf } from "../support/mock-cluster.js";

const keys = scratch();
let server: Awaited<ReturnType<typeof startApiServer>>;

beforeAll(async () => {
  // The user of this certificate may read OpenAPI, but not list CRDs.
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=reader -keyout key.pem -out cert.pem";
  expect((await run("openssl", request.split(" "), { cwd: keys })).status).toBe(0);
  server = await startApiServer("1.33.4", {
    flags: [`--client-ca-file=${join(keys, "cert.pem")}`, "--authorization-mode=RBAC"],
  });
  for (const { crd } of CRD_CASES) await installCrd(server, crd);
  for (const { crd } of CRD_CASES) await servedVersions(server, crd);
  await servedSpec(server);
  while (!(await server.call("/openapi/v3")).text.includes(CRD_CASES.at(-1).crd.spec.group)) await sleep(200);
});
afterAll(() => server?.stop());

const base64Of = (path) => readFileSync(path).toString("base64");
const widgetOf = (site, { spec }) => readJson(site, `prod-strict/${spec.group}-v1/widget.json`);

/** The cases in which the site's schema gives `verdict` for one of the valid, or the invalid, resources. */
const casesJudged = (site, resources, verdict) =>
  CRD_CASES.filter((each) => {
    const isValid = compile(widgetOf(site, each.crd));
    return each[resources].some((resource) => isValid(resource) === verdict);
  }).map(({ name }) => name);

async function gen(
  user = { token: server.token },
  cluster = { "certificate-authority-data": base64Of(server.certificateAuthority) },
) {
  const cwd = scratch({ config: kubeconfigOf({ server: server.url, ...cluster }, user) });
  return {
    ...(await kubeschemas(["gen", "--cluster", "--name", "prod"], { cwd, env: { KUBECONFIG: "config" } })),
    site: join(cwd, "output"),
  };
}

test("a cluster's CRDs give what their files give, beside its built-in kinds", async () => {
  const { status, site } = await gen();
  expect(status).toBe(0);
  for (const { name, crd } of CRD_CASES) expect(widgetOf(site, crd), name).toEqual(convert(crd).strict);
  const isValid = compile(readJson(site, "prod-strict/v1/configmap.json"));
  const configMap = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" } };
  expect([isValid(configMap), isValid({ ...configMap, dota: {} })]).toEqual([true, false]);
});

test.skipIf(!hasShared)("its built-in kinds get no false reject", async () => {
  const { site } = await gen();
  const { stdout } = await run(sharedPath("tools/score.mjs"), [
    "--site",
    site,
    "--collection",
    "prod",
    sharedPath("cases/builtin.jsonl"),
  ]);
  console.log(stdout.trim().split("\n").at(-1));
  expect(stdout.split("\n").filter((line) => /^(FALSE REJECT|BROKEN)/.test(line))).toEqual([]);
  expect(stdout).toContain("false rejects 0/");
});

test("a user with a client certificate, who may not list CRDs, gets them from OpenAPI", async () => {
  const { status, stderr, site } = await gen({
    "client-certificate": join(keys, "cert.pem"),
    "client-key-data": base64Of(join(keys, "key.pem")),
  });
  expect([status, stderr]).toEqual([0, expect.stringContaining("does not let this user list CRDs")]);
  const lostInOpenApi = ["limits on the name", "an embedded resource's own metadata", "the scale subresource"];
  expect(casesJudged(site, "valid", false)).toEqual([]);
  expect(casesJudged(site, "invalid", true).filter((name) => !lostInOpenApi.includes(name))).toEqual([]);
});

test("its OpenAPI v2 document gives no false reject", async () => {
  const input = await vi.waitUntil(
    async () => {
      const text = await servedSpec(server);
      return CRD_CASES.every(({ crd }) => text.includes(`"${crd.spec.group}"`)) && text;
    },
    { timeout: 120_000, interval: 1000 },
  );
  const site = scratch();
  expect((await kubeschemas(["gen", "--openapi", "-", "--name", "prod", "--out", site], { input })).status).toBe(0);
  expect(readJson(site, "prod/index.json").facts).toEqual(factsFor("v1.33.4").summary);
  expect(casesJudged(site, "valid", false)).toEqual([]);
});

test("goes through the kubeconfig's proxy, and checks the name that it gives", async () => {
  const proxy = await serve((_request, response) => response.writeHead(400).end());
  let tunnels = 0;
  proxy.server.on("connect", (_request, socket) => {
    tunnels++;
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(socket, connect(new URL(server.url).port, "127.0.0.1"), socket, () => {});
  });
  const cluster = { "certificate-authority": server.certificateAuthority, "proxy-url": proxy.url };
  expect((await gen(undefined, { ...cluster, "tls-server-name": "kubernetes" })).status).toBe(0);
  expect(tunnels).toBeGreaterThan(0);
  expect((await gen(undefined, { ...cluster, "tls-server-name": "other" })).stderr).toContain("altnames");
});

test("a wrong token and an unknown authority are refused", async () => {
  expect(await gen({ token: "wrong" })).toMatchObject({ status: 1, stderr: expect.stringContaining("HTTP 401") });
  expect(await gen(undefined, {})).toMatchObject({ status: 1, stderr: expect.stringMatching(/self.signed/) });
});

test("an aggregated API that never comes up is named, and the rest is built", async () => {
  const spec = {
    group: "dead.example.com",
    version: "v1",
    groupPriorityMinimum: 100,
    versionPriority: 1,
    insecureSkipTLSVerify: true,
  };
  const apiService = {
    metadata: { name: "v1.dead.example.com" },
    spec: { ...spec, service: { namespace: "default", name: "absent" } },
  };
  expect((await server.call("/apis/apiregistration.k8s.io/v1/apiservices", apiService)).status).toBe(201);
  while ((await server.call("/apis/dead.example.com/v1")).status !== 503) await sleep(200);
  const { status, stderr, site } = await gen(undefined, { "insecure-skip-tls-verify": true });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/error: dead.example.com\/v1 has no schemas: .*503/)]);
  expect(readJson(site, "prod/index.json").kinds.length).toBeGreaterThan(CRD_CASES.length);
});
