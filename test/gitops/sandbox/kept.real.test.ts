// Renderings are kept by the digest of all that their program is given.

import { randomBytes } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import fc from "fast-check";
import { beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { helm, kustomize } from "../../../scripts/support/programs.js";
import { sha256 } from "../../../src/base/digest.js";
import { sourceFile } from "../../../src/gitops/repository.js";
import { KeptOutputs } from "../../../src/io/kept-outputs.js";
import { scratch } from "../../support/cli.js";
import { buildIn, chartFile, configMap, installIn, repositoryOf, usePrograms } from "../../support/rendering.js";

beforeAll(() => usePrograms());

const PASSWORD = "correct-horse-battery";
const SHOWN =
  '(list .Values .Chart.Version .Release.Name .Capabilities.KubeVersion.Minor (.Capabilities.APIVersions.Has "a.io/v1") (.Files.Glob "f/*").AsConfig)';

/** Each file in its forms; an undefined one is absent. */
const FORMS = {
  "kustomization.yaml": ["one", "two"].map(
    (name) =>
      `resources: [base]\npatches: [{path: patch.yaml}]\nhelmCharts: [{name: c, releaseName: ${name}, valuesFile: values.yaml}]\n`,
  ),
  "patch.yaml": ["x", "z"].map((value) => configMap("a", `data: {p: ${value}}\n`)),
  "values.yaml": ["a: 1\n", "a: 2\n", "a: '1'\n"],
  "base/kustomization.yaml": ["", "\n\n"].map(
    (gap) => `${gap}resources: [a.yaml]\nsecretGenerator: [{name: s, files: [key]}]\n`,
  ),
  "base/a.yaml": [configMap("a"), `# moved down\n${configMap("a")}`, configMap("b"), undefined],
  "base/key": [PASSWORD, `${PASSWORD}\n`],
  "charts/c/Chart.yaml": [chartFile("c"), chartFile("c").replace("1.0.0", "1.0.1")],
  "charts/c/values.yaml": ["b: 1\n", "b: 2\n", undefined],
  "charts/c/values.schema.json": [undefined, '{"properties": {"a": {"type": "integer"}}}'],
  "charts/c/.helmignore": [undefined, "one\n"],
  "charts/c/f/one": ["ab", "a", undefined],
  "charts/c/f/two": ["c", "bc"],
  "charts/c/templates/a.yaml": [configMap("c", `data: {all: {{ ${SHOWN} | toJson | quote }}}\n`)],
};
const SETTINGS = [{}, { kubeVersion: "v1.33.0" }, { apiVersions: ["v1", "a.io/v1"] }];

const newRepository = () =>
  repositoryOf(Object.fromEntries(Object.entries(FORMS).flatMap(([path, [first]]) => (first ? [[path, first]] : []))));

const resultOf = ({ said, documents, partial }) => ({
  said,
  resources: [...documents, ...partial].map((each) => [each.value, each.locate(["metadata", "name"])]),
});

const entriesIn = (cache) =>
  readdirSync(join(cache, "renderings-v1")).map((name) => join(cache, "renderings-v1", name));

it("after any edit, a warm run equals a cold one", async () => {
  const [top, cache] = [newRepository(), scratch()];
  const editable = Object.keys(FORMS).filter((path) => FORMS[path].length > 1);
  const [order] = fc.sample(
    fc.shuffledSubarray([...editable, ...SETTINGS], { minLength: editable.length + SETTINGS.length }),
    { seed: 27, numRuns: 1 },
  );
  const draws = fc.sample(fc.nat(), { seed: 27, numRuns: order.length });
  await buildIn(top, { cache });
  // One change at a time from what is in the cache, so that no other change hides a stale entry.
  for (const [at, edit] of order.entries()) {
    const forms = typeof edit === "string" ? FORMS[edit] : undefined;
    const save = (text) => (text === undefined ? rmSync(join(top, edit)) : writeFileSync(join(top, edit), text));
    if (forms) save(forms[1 + (draws[at] % (forms.length - 1))]);
    const more = forms ? {} : edit;
    const [warm, cold] = await Promise.all([buildIn(top, { ...more, cache }), buildIn(top, more)]);
    expect(resultOf(warm), String(edit)).toEqual(resultOf(cold));
    if (forms) save(forms[0]);
  }
});

it("a second run starts no rendering, unless the entry is damaged or the program is another", async () => {
  const bin = scratch({ version: "" });
  for (const [name, real] of Object.entries({ helm: await helm(), kustomize: await kustomize() })) {
    const script = `#!/bin/sh\necho "$1" >> ${bin}/log\n[ "$1" = version ] && exec echo v9.0 $(cat ${bin}/version)\nexec ${real} "$@"\n`;
    writeFileSync(join(bin, name), script);
    chmodSync(join(bin, name), 0o755);
  }
  vi.stubEnv("PATH", bin + delimiter + process.env.PATH);
  onTestFinished(() => usePrograms());
  const [top, cache] = [newRepository(), scratch()];
  async function started() {
    writeFileSync(join(bin, "log"), "");
    expect((await buildIn(top, { cache })).names).toHaveLength(3);
    return readFileSync(join(bin, "log"), "utf8").match(/template|build/g) ?? [];
  }
  expect([await started(), await started()]).toEqual([["template", "build"], []]);
  for (const entry of entriesIn(cache)) writeFileSync(entry, readFileSync(entry).subarray(1));
  expect(await started()).toEqual(["template", "build"]);
  writeFileSync(join(bin, "version"), "newer");
  expect(await started()).toEqual(["template", "build"]);
});

it("an entry cannot be read without its inputs, and a release with a secret has none", async () => {
  const [top, cache] = [newRepository(), scratch()];
  const secrets = [PASSWORD];
  const values = sourceFile("secret.yaml", `password: ${PASSWORD}`).documents;
  await installIn(top, { chart: join(top, "charts/c"), values, secrets }, { cache });
  await buildIn(
    repositoryOf({ "kustomization.yaml": { commonAnnotations: { a: PASSWORD }, resources: [] } }),
    { cache },
    { secrets },
  );
  expect(readdirSync(cache)).toEqual([]);
  const elsewhere = scratch();
  await installIn(top, { chart: join(top, "charts/c"), secrets }, { cache: elsewhere });
  expect(entriesIn(elsewhere)).toHaveLength(1);
  const digest = sha256("all inputs");
  new KeptOutputs(cache).set(digest, Buffer.from(PASSWORD));
  const [entry] = entriesIn(cache);
  expect(`${entry} ${readFileSync(entry, "latin1")}`).not.toMatch(new RegExp(`${PASSWORD}|${digest}`));
  const other = sha256("other inputs");
  writeFileSync(join(cache, "renderings-v1", sha256(other)), readFileSync(entry));
  expect([digest, other].map((each) => new KeptOutputs(cache).get(each)?.toString())).toEqual([PASSWORD, undefined]);
});

it("a cache within the repository is not used", async () => {
  const top = newRepository();
  await installIn(top, { chart: join(top, "charts/c") }, { cache: join(top, ".cache") });
  expect(existsSync(join(top, ".cache"))).toBe(false);
});

it("past its bound, the cache drops what was used longest ago", () => {
  const cache = scratch();
  const kept = new KeptOutputs(cache, 10_000);
  for (const name of "abcd") {
    kept.set(sha256(name), randomBytes(2000));
    for (const entry of entriesIn(cache)) utimesSync(entry, 0, statSync(entry).mtimeMs / 1000 - 60);
  }
  kept.get(sha256("a"));
  kept.set(sha256("e"), randomBytes(2000));
  expect([..."abcde"].filter((name) => kept.get(sha256(name)))).toEqual([..."ade"]);
});
