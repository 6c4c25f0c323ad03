// Nights with faults drawn at random. NIGHTS_SEED and NIGHTS_RUNS widen the search.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { pickAll, projectOf, sortTags } from "../../../src/api/versions.js";
import { runPipeline } from "../../../src/commands/run/run.js";
import { failuresOf } from "../../../src/commands/run/summary.js";
import { collectionOfPath } from "../../../src/site/layout.js";
import { aliasesFor } from "../../../src/site/root-index.js";
import { verifySite } from "../../../src/site/verify.js";
import { readJson, scratch } from "../../support/cli.js";
import { dieAfter } from "../../support/dying-publish.js";
import { fakeGitHub } from "../../support/fake-github.js";
import { chartOf, crdOf, helmRepository } from "../../support/projects.js";
import { digestsIn, smallSpec } from "../../support/small-sites.js";

const KINDS = ["Widget", "Gadget", "Gizmo", "Doodad"];
const SELECTION = ["latest:2", "master", "kites@latest:2", "toys"];
const toys = (kinds) => kinds.map((kind) => JSON.stringify(crdOf(kind, "toys.example"))).join("\n---\n");
const chart = (version) =>
  chartOf("kites", version, { "crds/a.json": crdOf("Kite", "kites.example", [`v${version}`]) });

/** What upstream really has. Each of these may happen on a night. */
const NEWS = {
  none() {},
  patch: ({ specs }) => addRelease(specs, (minor, patch) => `v1.${minor}.${patch + 1}`),
  minor: ({ specs }) => addRelease(specs, (minor) => `v1.${minor + 1}.0`),
  master({ specs }) {
    specs.master = smallSpec(KINDS, JSON.stringify(specs.master).length.toString());
  },
  async chart({ charts }) {
    const version = `1.${Object.keys(charts).length}.0`;
    charts[version] = await chart(version);
  },
};

function addRelease(specs, next) {
  const [, minor, patch] = sortTags(Object.keys(specs)).at(-1).split(".").map(Number);
  const tag = next(minor, patch);
  specs[tag] = smallSpec(KINDS, tag);
}

const keepOnly = (record, key) => {
  for (const other of Object.keys(record)) if (other !== key && other !== "master") delete record[other];
};

/** What the sources answer on one night. Each must end in a failure. */
const LIES = {
  "the tags are forgotten": ({ specs }) => keepOnly(specs, "v1.30.0"),
  "no tag is listed": ({ specs }) => keepOnly(specs, "none"),
  "the charts are forgotten": ({ charts }) => keepOnly(charts, "1.0.0"),
  "master is gone": ({ specs }) => delete specs.master,
  "master is a page": ({ specs }) => Object.assign(specs, { master: "<html>Sign in</html>" }),
  "master shrinks": ({ specs }) => Object.assign(specs, { master: smallSpec(["Widget"]) }),
  "an input is a page": ({ inputs }) => Object.assign(inputs, { "b.yaml": "404: Not Found" }),
  "an input is empty": ({ inputs }) => Object.assign(inputs, { "b.yaml": "" }),
  "an input shrinks": ({ inputs }) => Object.assign(inputs, { "a.yaml": toys(["Ball"]) }),
};

const nights = fc.array(
  fc.record({
    news: fc.constantFrom(...Object.keys(NEWS)),
    lies: fc.oneof(fc.constant([]), fc.subarray(Object.keys(LIES), { maxLength: 2 })),
    losses: fc.array(fc.record({ kind: fc.nat(3), which: fc.nat(20), isEmptied: fc.boolean() }), { maxLength: 2 }),
    killedAfter: fc.option(fc.nat(120), { freq: 2 }),
    repair: fc.constantFrom(false, false, true),
    // A hosted runner starts with no site and no cache.
    isFresh: fc.boolean(),
  }),
  { minLength: 2, maxLength: 4 },
);

const filesIn = (folder, pattern) => (existsSync(folder) ? readdirSync(folder) : []).map(pattern).sort();

/** Loses or empties a root index, a collection's index, a record of a publish, or the site's own state. */
function lose({ kind, which, isEmptied }, target, out) {
  const candidates = [
    [join(target, "index.json")],
    filesIn(target, (name) => join(target, name, "index.json")).filter(existsSync),
    filesIn(join(target, ".kubeschemas"), (name) => join(target, ".kubeschemas", name)),
    [join(out, "index.json"), join(out, ".staging/plan.json"), join(out, "toys/index.json")],
  ][kind];
  const path = candidates[which % candidates.length];
  if (path === undefined) return;
  rmSync(path, { force: true });
  if (!isEmptied) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, "");
}

/** What each alias stands for, by the root index and by its own, as far as those can be read. */
function aliasesIn(target) {
  const read = (...path) => {
    try {
      return readJson(target, ...path);
    } catch {
      return {};
    }
  };
  const own = readdirSync(target).map((name) => [`${name}/index.json`, read(name, "index.json").aliasOf]);
  return [...Object.entries(read("index.json").aliases ?? {}), ...own].filter(([, name]) => name);
}

/** The schemas in the target that belong to what the selection stands for upstream. */
function wantedSchemas(target, { specs, charts }) {
  const upstream = [...Object.keys(specs), ...Object.keys(charts).map((version) => `kites@${version}`), "toys"];
  const names = [...pickAll(SELECTION, upstream)];
  const wanted = [...names, ...Object.keys(aliasesFor(names.map((name) => ({ name })))), "_catalog"];
  const paths = Object.keys(digestsIn(target));
  return paths.filter((path) => wanted.includes(collectionOfPath(path)) && !path.endsWith("/index.json"));
}

test("no night harms a reader, and one good night with --repair leaves a clean target", async () => {
  const served = { specs: {}, charts: {} };
  const [github, helm] = [await fakeGitHub(served.specs), await helmRepository("kites", served.charts)];

  function repository() {
    const pipeline = {
      formatVersion: 1,
      releases: ["latest:2", "master"],
      projects: [{ name: "kites", chart: helm.url, versions: "latest:2" }],
      crds: [{ name: "toys", from: ["a.yaml", "b.yaml"] }],
      targets: [{ to: "target", prune: true }],
    };
    return scratch({ "pipeline.yaml": pipeline });
  }

  /** Whether the night ends with exit status 0. */
  async function succeeds(root, upstream, { lies = [], ...options }) {
    for (const key of ["specs", "charts"]) {
      for (const old of Object.keys(served[key])) delete served[key][old];
      Object.assign(served[key], upstream[key]);
    }
    const inputs = { "a.yaml": toys(["Ball", "Bat", "Top", "Hoop"]), "b.yaml": toys(["Doll"]) };
    for (const lie of lies) LIES[lie]({ ...served, inputs });
    for (const [name, text] of Object.entries(inputs)) writeFileSync(join(root, name), text);
    const settings = { file: join(root, "pipeline.yaml"), source: github.url, out: scratch(), cache: scratch() };
    try {
      return failuresOf(await runPipeline({ ...settings, ...options })).length === 0;
    } catch (error) {
      // Only a damaged file stops a whole run, and its message names the way out.
      expect(error.message).toContain("--repair");
      return false;
    }
  }

  const property = fc.asyncProperty(nights, async (drawn) => {
    const tags = ["v1.30.0", "v1.31.0", "v1.32.0", "master"];
    const upstream = {
      specs: Object.fromEntries(tags.map((tag) => [tag, smallSpec(KINDS, tag)])),
      charts: { "1.0.0": await chart("1.0.0"), "1.1.0": await chart("1.1.0") },
    };
    const root = repository();
    const target = join(root, "target");
    const kept = { out: scratch(), cache: scratch() };
    expect(await succeeds(root, upstream, kept)).toBe(true);
    const newest = new Map(aliasesIn(target));

    for (const { news, lies, losses, killedAfter, repair, isFresh } of drawn) {
      await NEWS[news](upstream);
      const wanted = wantedSchemas(target, upstream);
      for (const loss of losses) lose(loss, target, kept.out);
      const kill = dieAfter(killedAfter ?? Number.POSITIVE_INFINITY);
      const isGood = await succeeds(root, upstream, { lies, repair, ...(isFresh ? {} : kept) });
      vi.restoreAllMocks();

      expect(wanted.filter((path) => !existsSync(join(target, path)))).toEqual([]);
      for (const [alias, name] of aliasesIn(target)) {
        expect(sortTags([newest.get(alias) ?? name, name], projectOf(name)).at(-1), alias).toBe(name);
        newest.set(alias, name);
      }
      if (lies.length > 0 || kill.hasDied()) expect(isGood).toBe(false);
      if (isGood) expect((await verifySite(target)).problems).toEqual([]);
    }

    const clean = repository();
    expect(await succeeds(root, upstream, { ...kept, repair: true })).toBe(true);
    expect(await succeeds(clean, upstream, {})).toBe(true);
    expect(digestsIn(target)).toEqual(digestsIn(join(clean, "target")));
  });
  const { NIGHTS_SEED = 14, NIGHTS_RUNS = 12 } = process.env;
  await fc.assert(property, { seed: Number(NIGHTS_SEED), numRuns: Number(NIGHTS_RUNS), endOnFailure: true });
}, 900_000);
