import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { kubeconform } from "../../../scripts/support/programs.js";
import { corpusPath, hasShared, sharedPath } from "../../../scripts/support/shared.js";
import { compile } from "../../support/ajv.js";
import { kubeschemas, readJson, run, scratch } from "../../support/cli.js";
import { CRD_CASES } from "../../support/crd-cases.js";

/** kubeconform's status for each of `resources`, in order. It calls a schema that does not compile an error. */
async function statusesOf(resources, folder) {
  const cwd = scratch(Object.fromEntries(resources.map((resource, n) => [`${n}.json`, resource])));
  const location = `${folder}/{{.Group}}-{{.ResourceAPIVersion}}/{{.ResourceKind}}.json`;
  const { stdout } = await run(
    await kubeconform(),
    ["-verbose", "-output", "json", "-schema-location", location, "."],
    { cwd },
  );
  const results = new Map(JSON.parse(stdout).resources.map(({ filename, status }) => [filename, status]));
  return resources.map((_, n) => results.get(`${n}.json`));
}

test("kubeconform gives each verdict that the table of cases expects", async () => {
  const cwd = scratch({ "crds.json": { kind: "List", items: CRD_CASES.map(({ crd }) => crd) } });
  await kubeschemas(["gen", "--crd", "crds.json", "--name", "a"], { cwd });
  for (const [member, status] of [
    ["valid", "statusValid"],
    ["invalid", "statusInvalid"],
  ]) {
    const resources = CRD_CASES.flatMap((each) => each[member]);
    const statuses = await statusesOf(resources, join(cwd, "output/a-strict"));
    expect(resources.filter((_, n) => statuses[n] !== status)).toEqual([]);
  }
});

/** Every CEL rule below `value`, as JSON. */
function rulesIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value)
    .flatMap(([key, member]) =>
      key === "x-kubernetes-validations" ? member.map((rule) => JSON.stringify(rule)) : rulesIn(member),
    )
    .sort();
}

describe.skipIf(!hasShared)("real CRDs", () => {
  test("all convert, compile in Ajv and kubeconform, and keep their CEL rules", async () => {
    const [folder, site] = [corpusPath("crds"), scratch()];
    expect(await kubeschemas(["gen", "--crd", folder, "--name", "a", "--out", site])).toMatchObject({
      status: 0,
      stderr: "",
    });
    const { kinds, all } = readJson(site, "a/index.json");

    // Read by another parser than the product's.
    const crds = readdirSync(folder, { recursive: true })
      .filter((file) => /\.ya?ml$/.test(file))
      .flatMap((file) => parseAllDocuments(readFileSync(join(folder, file), "utf8"), { merge: true }))
      .map((document) => document.toJS({ maxAliasCount: -1 }))
      .filter((value) => value?.kind === "CustomResourceDefinition");
    const served = crds.flatMap(({ spec }) =>
      spec.versions.filter((version) => version.served).map((version) => ({ spec, version })),
    );
    expect(kinds).toHaveLength(served.length);
    for (const { spec, version } of served) {
      const entry = kinds.find(
        ({ apiVersion, kind }) => apiVersion === `${spec.group}/${version.name}` && kind === spec.names.kind,
      );
      const rules = rulesIn(version.schema);
      expect(entry.celRules ?? 0).toBe(rules.length);
      for (const { path } of [entry.strict, entry.standalone]) {
        expect(rulesIn(readJson(site, path)), path).toEqual(rules);
        expect(compile(readJson(site, path))({}), path).toBe(false);
      }
    }
    expect(compile(readJson(site, all.strict.path))({ apiVersion: kinds[0].apiVersion, kind: kinds[0].kind })).toBe(
      false,
    );

    const nameless = kinds.map(({ apiVersion, kind }) => ({ apiVersion, kind }));
    for (const variant of ["a", "a-strict"])
      expect(new Set(await statusesOf(nameless, join(site, variant)))).toEqual(new Set(["statusInvalid"]));
  });

  test("the judged cases get no false reject, and 95% of the rejections are caught", async () => {
    const [cases, site] = [sharedPath("cases/crds"), scratch()];
    for (const name of readdirSync(cases))
      await kubeschemas(["gen", "--crd", join(cases, name, "crd.yaml"), "--name", name, "--out", site]);
    const score = (...flags) =>
      run(sharedPath("tools/score.mjs"), ["--site", site, "--at-least", "95", ...flags, cases]);
    expect(await score()).toMatchObject({ status: 0 });

    const { stdout } = await score("--kubeconform", await kubeconform());
    // kubeconform rounds an integer beyond 2^53 as it reads the resource.
    expect(
      stdout.split("\n").filter((line) => /^(FALSE REJECT|BROKEN)/.test(line) && !/must be one of \d{16}/.test(line)),
    ).toEqual([]);
    expect(Number(/\(([\d.]+)%\)/.exec(stdout)[1])).toBeGreaterThanOrEqual(95);
  });
});
