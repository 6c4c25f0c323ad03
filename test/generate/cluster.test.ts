import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { factsFor } from "../../src/facts/index.js";
import { compile } from "../support/ajv.js";
import { kubeschemas, readJson, scratch } from "../support/cli.js";
import { convert, widget, widgetCrd } from "../support/crds.js";
import { AGGREGATED, CORE, clusterAnswers, groupDocument, mockCluster } from "../support/mock-cluster.js";

const TENANT = "prod-strict/apps.example.com-v1/tenant.json";
const WIDGET = "prod-strict/example.com-v1/widget.json";
const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const kindsOf = (site) => readJson(site, "prod/index.json").kinds.map(({ kind }) => kind);

function expectTenantSchema(site) {
  const isValid = compile(readJson(site, TENANT));
  const verdict = (spec) =>
    isValid({ apiVersion: "apps.example.com/v1", kind: "Tenant", metadata: { name: "a" }, spec });
  const good = [
    { values: { a: { b: 1 } }, host: "A", share: 1 },
    { source: { a: "", b: "" } },
    { source: null, parent: { parent: null } },
  ];
  expect(good.map(verdict)).toEqual([true, true, true]);
  expect([{ host: "b" }, { share: 0 }, { parent: { z: 1 } }].map(verdict)).toEqual([false, false, false]);
}

test("builds built-in and aggregated kinds, with the facts of the server's release", async () => {
  const { gen, site } = await mockCluster();
  const { status, stderr } = await gen();
  expect(status).toBe(0);
  expect(stderr).toMatch(
    /^warning: .*apps.example.com\/v1: com.example.pkg.apis.Spec, values: additionalProperties: true .*135155.*\n$/,
  );
  expect(readJson(site, "prod/index.json")).toMatchObject({ type: "cluster", facts: factsFor("v1.33.4").summary });
  expect(existsSync(join(site, "prod-catalog/core/configmap_v1.json"))).toBe(true);
  expectTenantSchema(site);
});

test("downloads only the documents whose hash has changed", async () => {
  const { gen, answers, requests } = await mockCluster();
  await gen();
  requests.length = 0;
  Object.assign(answers, clusterAnswers({ "api/v1": { ...CORE, info: {} }, "apis/apps.example.com/v1": AGGREGATED }));
  expect((await gen()).stdout).toContain("unchanged");
  expect(requests.map(({ url }) => url).filter((url) => url.includes("hash="))).toEqual([
    expect.stringContaining("/api/v1?"),
  ]);
});

test.each(["cache", "an empty cache"])("a group that dies is named and keeps its schemas, with %s", async (cache) => {
  const { gen, answers, site, cwd } = await mockCluster();
  await gen();
  const files = () => [TENANT, TENANT.replace("-strict", "")].map((path) => readFileSync(join(site, path), "utf8"));
  const before = files();
  Object.assign(answers, {
    "/openapi/v3/apis/apps.example.com/v1": 503,
    "/apis/apps.example.com/v1": 503,
    [CRDS]: { items: [widgetCrd({})] },
  });
  const { status, stderr } = await gen(cache);
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/^error: apps.example.com\/v1 keeps the schemas it had: .*503/),
  ]);
  expect(files()).toEqual(before);
  expect(kindsOf(site)).toEqual(["Tenant", "Widget", "ConfigMap"]);
  expect((await kubeschemas(["verify"], { cwd })).status).toBe(0);
});

test("a group that never came up is named, and one that is removed goes", async () => {
  const { gen, answers, site } = await mockCluster({
    ...clusterAnswers({ "api/v1": CORE }),
    "/apis/apps.example.com/v1": 503,
  });
  expect(await gen()).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("apps.example.com/v1 has no schemas"),
  });
  Object.assign(answers, clusterAnswers());
  await gen();
  expect(kindsOf(site)).toEqual(["Tenant", "ConfigMap"]);
  Object.assign(answers, clusterAnswers({ "api/v1": CORE }), { "/apis": { groups: [] } });
  expect((await gen()).status).toBe(0);
  expect(kindsOf(site)).toEqual(["ConfigMap"]);
});

const spec = { type: "object", required: ["size"], properties: { size: { type: "integer", default: 1 } } };
const published = groupDocument(
  "com.example.v1.Widget",
  { group: "example.com", version: "v1", kind: "Widget" },
  { spec },
  {},
  "Kubernetes CRD Swagger",
);

test("prefers the CRD objects, page by page, and falls back on OpenAPI", async () => {
  const crd = widgetCrd({ spec, metadata: { type: "object", properties: { name: { type: "string", minLength: 2 } } } });
  const { gen, answers, site } = await mockCluster({
    ...clusterAnswers({ "api/v1": CORE, "apis/example.com/v1": published }),
    "/apis": {},
    [CRDS]: { items: [], metadata: { continue: "next" } },
    [`${CRDS}?limit=50&continue=next`]: { items: [crd] },
  });
  expect(await gen()).toMatchObject({ status: 0, stderr: "" });
  expect(readJson(site, WIDGET)).toEqual(convert(crd).strict);
  answers[CRDS] = 403;
  expect(await gen()).toMatchObject({ status: 0, stderr: expect.stringContaining("OpenAPI is used instead") });
  expect([{}, { z: 1 }].map((each) => compile(readJson(site, WIDGET))(widget({ spec: each })))).toEqual([true, false]);
});

test("takes from OpenAPI v2 only the groups that v3 leaves out", async () => {
  const schemas = { ...AGGREGATED.components.schemas, ...published.components.schemas };
  const definitions = JSON.parse(JSON.stringify(schemas).replaceAll("components/schemas", "definitions"));
  const { gen, site, answers } = await mockCluster(clusterAnswers({ "api/v1": CORE }));
  expect(await gen()).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("apps.example.com/v1 publishes no schemas"),
  });
  answers["/openapi/v2"] = { swagger: "2.0", definitions };
  await gen();
  expect(kindsOf(site)).toEqual(["Tenant", "ConfigMap"]);
});

test("reads OpenAPI v2 from a server without v3", async () => {
  const schemas = { ...CORE.components.schemas, ...published.components.schemas };
  const definitions = JSON.parse(
    JSON.stringify(schemas).replaceAll("components/schemas", "definitions").replace(',"default":1', ""),
  );
  const { gen, site } = await mockCluster({
    "/version": { gitVersion: "v1.20.4+k3s1" },
    "/openapi/v2": { swagger: "2.0", definitions },
  });
  expect(await gen()).toMatchObject({ status: 0, stderr: expect.stringContaining("checked loosely") });
  expect(kindsOf(site)).toEqual(["Widget", "ConfigMap"]);
  expect([{}, { size: "a" }].map((each) => compile(readJson(site, WIDGET))(widget({ spec: each })))).toEqual([
    true,
    false,
  ]);
});

test.each([
  [{ "/version": 401 }, /\/version: HTTP 401 .*credentials in config/],
  [{ "/openapi/v3": 403, "/openapi/v2": 403 }, /HTTP 403 .*system:discovery/],
  [{}, /serves no OpenAPI document/],
])("a server that cannot be read makes no site %#", async (answers, message) => {
  const { gen, site } = await mockCluster(answers);
  expect(await gen()).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  expect(existsSync(site)).toBe(false);
});

test.each(["saved/tenant.json", "tenant.yaml", "saved"])("gen --openapi %s", async (input) => {
  const cwd = scratch({
    "saved/tenant.json": AGGREGATED,
    "saved/index.json": { paths: {} },
    "tenant.yaml": stringify(AGGREGATED),
  });
  const { status, stderr } = await kubeschemas(["gen", "--openapi", input, "--name", "prod"], { cwd });
  expect([status, stderr]).toEqual([0, expect.stringContaining("x-kubernetes-preserve-unknown-fields: true is safe")]);
  expectTenantSchema(join(cwd, "output"));
});

test.each([
  [{ kind: "Pod" }, /in.json: is no OpenAPI document/],
  [{ openapi: "3.0.0" }, /in.json: describes no Kubernetes kind/],
  [JSON.stringify(AGGREGATED).slice(0, 200), /in.json: .*JSON/],
])("gen --openapi refuses bad input %#", async (content, message) => {
  const cwd = scratch({ "in.json": content });
  expect(await kubeschemas(["gen", "--openapi", "in.json", "--name", "a"], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
  expect(existsSync(join(cwd, "output"))).toBe(false);
});
