// validate on manifests that a real API server has judged, and on real releases.
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { realReleases } from "../../scripts/support/real-releases.js";
import { corpusPath, hasShared, sharedPath } from "../../scripts/support/shared.js";
import { packageFile } from "../../src/io/package-info.js";
import { compile } from "../support/ajv.js";
import { CLI, kubeschemas, readJson, run, scratch } from "../support/cli.js";
import { siteOf } from "../support/manifests.js";

it("says that a batch/v1beta1 CronJob breaks at 1.25, and what to use", async () => {
  const pod = { restartPolicy: "Never", containers: [{ name: "report", image: "busybox" }] };
  const spec = { schedule: "@daily", jobTemplate: { spec: { template: { spec: pod } } } };
  const input = JSON.stringify({ apiVersion: "batch/v1beta1", kind: "CronJob", metadata: { name: "report" }, spec });
  const args = ["validate", "-", "--version", "1.24..1.25", "--source", await realReleases("1.24.3", "1.25.3")];
  const { status, stdout } = await kubeschemas(args, { input });
  expect(stdout).toContain("breaks at 1.25: apiVersion: batch/v1beta1 CronJob was removed in 1.25: use batch/v1\n");
  expect(stdout).toMatch(/^v1\.25\.\d+ +breaks CronJob report/m);
  expect(status).toBe(1);
});

describe.skipIf(!hasShared)("validate", () => {
  let site: string;
  beforeAll(async () => {
    site = await siteOf(["--version", "1.33.12", "--source", corpusPath("releases")]);
  });

  async function findingsByFile(cwd) {
    // The server had every gate on and judged each case by itself, so one's Namespace must not bear on another's Pods.
    const flags = ["--gates", "all", "--no-admission", "--json"];
    const { stdout } = await kubeschemas(["validate", ".", "--site", site, ...flags], { cwd });
    const { findings, unchecked, skipped } = JSON.parse(stdout);
    expect([...unchecked, ...skipped]).toEqual([]);
    return (file) => findings.filter((finding) => finding.file === file);
  }

  it("rejects no built-in manifest that the server accepts, and all that Ajv rejects", async () => {
    const cases = readFileSync(sharedPath("cases/builtin.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const findingsOf = await findingsByFile(
      scratch(Object.fromEntries(cases.map(({ id, object }) => [`${id}.json`, object]))),
    );
    const { kinds } = readJson(site, "v1.33.12/index.json");
    const ajvAccepts = (object) => {
      const entry = kinds.find(({ apiVersion, kind }) => apiVersion === object.apiVersion && kind === object.kind);
      if (!entry) return false;
      entry.validate ??= compile(readJson(site, entry.strict.path));
      return entry.validate(object);
    };
    const judged = cases.map((each) => ({ ...each, findings: findingsOf(`${each.id}.json`) }));
    const where = (test) => judged.filter(test).map(({ id, edit }) => `${id} ${edit}`);

    expect(where(({ verdict, findings }) => verdict === "accept" && findings.length > 0)).toEqual([]);
    expect(where(({ object, findings }) => !ajvAccepts(object) && findings.length === 0)).toEqual([]);
    expect(
      where(
        ({ class: type, verdict, findings }) =>
          type === "duplicate-list-key" && verdict === "reject" && findings.length === 0,
      ),
    ).toEqual([]);
    // Each case has one edit. A field moved to where its name means something else is fairly two findings.
    expect(where(({ class: type, findings }) => findings.length > (type === "wrong-indentation" ? 2 : 1))).toEqual([]);
    expect(
      where(({ findings }) => findings.some(({ message }) => /\[\^?[a0]-|\\d|anyOf|oneOf|undefined/i.test(message))),
    ).toEqual([]);
  });

  it("gives the server's verdict on custom resources, with their CRDs among the inputs", async () => {
    const folder = sharedPath("cases/crds");
    const findingsOf = await findingsByFile(folder);
    const files = readdirSync(folder, { recursive: true }).filter((file) =>
      /(valid|cel|serveronly)-[^/]*\.yaml$/.test(file),
    );
    const disagreements = files.filter(
      (file) => /^(unverified-)?valid-/.test(basename(file)) !== (findingsOf(file).length === 0),
    );
    expect(files.length).toBeGreaterThan(250);
    // The server rejects that one only because a conversion overflows on amd64.
    expect(disagreements).toEqual([join("int64-bounds", "serveronly-maximum-overflows.yaml")]);
  });

  it.each([
    ["rules", 98, ["--warned", "95"]],
    ["wild", 98, ["--warned", "95"]],
    // The server warns of none of these.
    ["cel", 90, []],
  ])("has no false reject on %s.jsonl, and catches %i%%", async (name, caught, warned) => {
    const goals = ["--at-least", `${caught}`, ...warned];
    const args = ["--site", site, "--collection", "v1.33.12", ...goals, sharedPath(`cases/${name}.jsonl`)];
    const { status, stdout } = await run(sharedPath("tools/score-validate.mjs"), args, { cwd: packageFile("") });
    expect(status, stdout).toBe(0);
  });

  it("gives the server's verdict on each of OpenShift's tests, and refuses none of its CRDs", async () => {
    const bin = scratch();
    symlinkSync(CLI, join(bin, "kubeschemas"));
    const args = [sharedPath("cases/openshift/score.mjs"), "--site", site, "--version", "1.33"];
    const { stdout } = await run(process.execPath, args, { env: { PATH: `${bin}:${process.env.PATH}` } });
    expect(JSON.parse(stdout)).toMatchObject({ valid: 679, falseRejects: 0, misses: 0, crdsRejected: 0 });
  });
});
