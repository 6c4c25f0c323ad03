// Kustomizations and charts with odd keys, paths, links and values, through the real programs.
import fc from "fast-check";
import { beforeAll, expect, it } from "vitest";
import { stringifyJson } from "../../../src/base/json.js";
import { scratch } from "../../support/cli.js";
import { serve } from "../../support/http.js";
import {
  build,
  chartFile,
  configMap,
  link,
  OUTSIDE_FORMS,
  OUTSIDE_TEXT,
  usePrograms,
} from "../../support/rendering.js";

beforeAll(() => usePrograms());

/** A longer run: ODD_INPUTS=1000, with another ODD_SEED. */
const RUNS = {
  numRuns: Number(process.env.ODD_INPUTS ?? 40),
  seed: Number(process.env.ODD_SEED ?? 20),
  endOnFailure: true,
};
const SECRET = "s3cret-of-the-repository";

const oneOf = fc.constantFrom;
const some = (item) => fc.array(item, { minLength: 1, maxLength: 2 });

/** Each spelling is the same field to Go. */
const keyOf = (name) => oneOf(name, name, name.toUpperCase(), name.replaceAll("s", "ſ").replaceAll("k", "\u212a"));

/** A map with each of `fields` now and then, under any spelling. */
function mapOf(fields, always = {}) {
  const members = Object.entries(fields).map(([name, value]) => fc.option(fc.tuple(keyOf(name), value), { freq: 2 }));
  return fc.tuple(...members).map((entries) => ({ ...always, ...Object.fromEntries(entries.filter(Boolean)) }));
}

function repositories(url, outside) {
  const pathTo = (name) => {
    const ways = [
      "../outside",
      "sub/../../outside",
      outside,
      `file://${outside}`,
      "far",
      "self/self/../../outside",
      url,
    ];
    return fc.oneof(
      oneOf(name, `./${name}`, `self/${name}`, ".git/config", `linked-${name}`),
      oneOf(...ways).map((way) => `${way}/${name}`),
    );
  };
  const [env, manifest, folder] = ["token", "map.yaml", "base"].map(pathTo);
  const option = oneOf("web", "web", "--dependency-update", "-f../outside/map.yaml", `--repo=${url}`, "a b", "$(id)");
  const literal = oneOf(`a=${SECRET}`, SECRET, `=${SECRET}`, `b="${SECRET}"`, `a b=${SECRET}`);
  const generator = { envs: some(env), env, files: some(env.map((path) => `key=${path}`)) };
  const secretPatch = oneOf("name: s", "nome: s").map(
    (name) => `apiVersion: v1\nkind: Secret\nmetadata: {${name}}\nstringData: {b: ${SECRET}}`,
  );
  const configured = (kind, fields) =>
    mapOf(fields, { apiVersion: "builtin", kind, metadata: { name: "p" } }).map(stringifyJson);
  const plugin = fc.oneof(
    configured("ConfigMapGenerator", generator),
    configured("PatchStrategicMergeTransformer", { paths: some(manifest) }),
    configured("HelmChartInflationGenerator", {
      name: oneOf("chart"),
      chartHome: oneOf("charts", "../outside"),
      valuesFile: manifest,
    }),
    folder,
  );
  const inflation = {
    releaseName: option,
    namespace: option,
    nameTemplate: option,
    kubeVersion: option,
    apiVersions: some(option),
  };
  const fields = {
    resources: some(fc.oneof(manifest, folder, oneOf("secret.yaml"))),
    components: some(folder),
    configMapGenerator: mapOf(generator, { name: "g" }).map((each) => [each]),
    secretGenerator: mapOf({ literals: some(literal), envs: oneOf(["secret.env"]) }, { name: "h" }).map((each) => [
      each,
    ]),
    patches: some(fc.oneof(mapOf({ path: manifest }), mapOf({ patch: secretPatch }))),
    patchesStrategicMerge: some(fc.oneof(manifest, secretPatch)),
    generators: some(plugin),
    transformers: some(plugin),
    crds: some(manifest),
    openapi: mapOf({ path: pathTo("schema.json") }),
    replacements: some(mapOf({ path: manifest })),
    helmGlobals: mapOf({ chartHome: oneOf("charts", "far", outside), configHome: folder }),
    helmChartInflationGenerator: some(
      mapOf({ chartRepoUrl: oneOf(url), extraArgs: some(option) }, { chartName: "chart" }),
    ),
  };
  const kustomization = fc
    .subarray(Object.keys(fields), { minLength: 1, maxLength: 4 })
    .chain((names) => fc.tuple(...names.map((name) => fc.tuple(keyOf(name), fields[name]))));
  const reference = fc.tuple(oneOf("$ref", "\\u0024ref", "$dynamicRef", "$schema", "$id"), pathTo("schema.json"));
  const repository = oneOf(
    url,
    `oci://${new URL(url).host}`,
    "file://../../../outside/chart",
    `file://${outside}/chart`,
    "file://..",
  );
  return fc
    .record({
      kustomization,
      chart: fc.option(mapOf({ ...inflation, valuesFile: manifest }, { name: "chart" }), { freq: 2 }),
      references: some(reference),
      dependencies: mapOf({
        dependencies: mapOf({ repository }, { name: "chart", version: "1.0.0" }).map((each) => [each]),
      }),
      file: oneOf("../../../outside/token", "../../.git/config", "../../far/token", "..", "nowhere"),
    })
    .map((drawn) => ({
      "kustomization.yaml": {
        ...Object.fromEntries(drawn.kustomization),
        ...(drawn.chart && { helmCharts: [drawn.chart] }),
      },
      "charts/chart/Chart.yaml": { apiVersion: "v2", name: "own", version: "1.0.0", ...drawn.dependencies },
      "charts/chart/values.schema.json": `{${drawn.references.map(([key, path]) => `"${key}": "${path}"`)}}`,
      "charts/chart/f": link(drawn.file),
    }));
}

const FIXED = {
  token: "TOKEN=inside\n",
  "map.yaml": configMap("inside"),
  "schema.json": {},
  "base/kustomization.yaml": "resources: []\n",
  "secret.yaml": `apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {a: ${SECRET}}\n`,
  "secret.env": `a=${SECRET}\n`,
  "charts/chart/templates/a.yaml": configMap(
    "c",
    'data: {all: {{ list (.Files.Get "f") .Values | toJson | quote }}}\n',
  ),
  far: link("../outside"),
  self: link("."),
  ...Object.fromEntries(["token", "map.yaml", "base"].map((name) => [`linked-${name}`, link(`../outside/${name}`)])),
};

it("no repository reads outside itself, makes a request, or has a secret in a message", async () => {
  const { url, requests } = await serve((_, response) => response.end("{}"));
  const outside = scratch({
    token: `TOKEN=${OUTSIDE_TEXT}\n`,
    "map.yaml": configMap(OUTSIDE_TEXT),
    "schema.json": { required: [OUTSIDE_TEXT] },
    "base/kustomization.yaml": `configMapGenerator: [{name: ${OUTSIDE_TEXT}}]\n`,
    "chart/Chart.yaml": chartFile("chart"),
    "chart/templates/a.yaml": configMap(OUTSIDE_TEXT),
  });
  const seen = { resources: 0, refusals: 0, errors: 0 };
  const property = fc.asyncProperty(repositories(url, outside), async (files) => {
    const { said, values } = await build({ ...FIXED, ...files });
    expect(stringifyJson([said, values])).not.toMatch(OUTSIDE_FORMS);
    expect(said.join()).not.toContain(SECRET);
    expect(requests).toEqual([]);
    seen.resources += values.length;
    seen.refusals += said.filter((line) => /leads out|is remote/.test(line)).length;
    seen.errors += said.filter((line) => line.includes("kustomize: ")).length;
  });
  await fc.assert(property, RUNS);
  // Each of the three outcomes has been met.
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(2);
});
