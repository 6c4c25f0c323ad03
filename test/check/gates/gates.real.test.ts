import { afterAll, beforeAll, expect, it } from "vitest";
import { compareBuiltins } from "../../../scripts/agreement/builtin.js";
import { discover } from "../../../scripts/agreement/judge.js";
import { falseRejectsOf, totalOf, VALIDATE } from "../../../scripts/agreement/report.js";
import { measureGates } from "../../../scripts/measure/gates/measure.js";
import { send } from "../../../scripts/measure/gates/treatment.js";
import { startApiServer } from "../../../scripts/support/apiserver.js";
import measured from "../../../src/facts/gates/gates.json";
import { SERVER_DATA } from "../../../src/facts/index.js";
import { validateManifests } from "../../../src/index.js";
import { GATED, gatedManifest } from "../../support/gated.js";
import { siteOf } from "../../support/manifests.js";

let server = null;
let resources = [];
beforeAll(async () => {
  server = await startApiServer("1.34.3", { gates: "default" });
  resources = await discover(server);
});
afterAll(() => server?.stop());

it.each(GATED)("a stock server agrees about $name", async ({ manifest, problems }) => {
  const resource = resources.find(
    ({ apiVersion, kind }) => apiVersion === manifest.apiVersion && kind === manifest.kind,
  );
  expect(resource === undefined).toBe(problems.includes("off-by-default apiVersion"));
  if (!resource) return;
  const { verdict, stored } = await send(server, resource, manifest);
  const dropped = problems.filter((problem) => problem.startsWith("dropped-field"));
  expect(verdict).toBe(dropped.length === problems.length ? "accept" : "reject");
  for (const problem of verdict === "accept" ? dropped : []) {
    expect(stored).not.toHaveProperty(problem.split(" ")[1]);
  }
});

it("edits of the samples get no false reject", async () => {
  const report = await compareBuiltins(server, { seed: 1, edits: 40 }, /^(Pod|Service|HorizontalPodAutoscaler|Lease)$/);
  expect(falseRejectsOf(report, [VALIDATE])).toEqual([]);
  const { caught, rejected } = totalOf(report, VALIDATE);
  expect(caught / rejected).toBeGreaterThan(0.9);
});

it("a survey of some kinds finds what is recorded, and an open cluster gets no gates", async () => {
  const open = await startApiServer("1.34.3");
  try {
    const surveyed = /^(PodTemplate|Service|HorizontalPodAutoscaler)$/;
    const { sightings, kinds } = await measureGates({ stock: server, open }, 34, SERVER_DATA, surveyed);
    const recorded = measured.fields
      .filter(({ off }) => off.includes(34))
      .flatMap(({ kinds, on, off, ...rest }) => kinds.map((kind) => ({ ...rest, kind })))
      .filter(({ kind }) => surveyed.test(kind.split(" ")[1]));
    expect(new Set(sightings)).toEqual(new Set(recorded));
    const off = measured.kinds.filter(({ off }) => off.includes(34)).map(({ kind }) => kind);
    expect([...kinds.keys()].filter((kind) => !kinds.get(kind)).sort()).toEqual(off);
    expect(await codesInCollection(open)).toEqual([]);
  } finally {
    await open.stop();
  }
});

it("its own collection knows its kinds and its release's gates", async () => {
  expect(await codesInCollection(server)).toEqual(["not-served", "off-by-default", "dropped-field"]);
});

async function codesInCollection({ kubeconfig }) {
  const site = await siteOf(["--cluster", "--name", "prod", "--kubeconfig", kubeconfig]);
  const names = ["a beta version of a stable kind", "a value behind a gate", "a volume that takes its mounts"];
  const manifests = names.map((name) => ({ content: gatedManifest(name) }));
  const codes = [];
  for await (const { findings, warnings } of (await validateManifests({ site, version: "prod", manifests })).results) {
    codes.push(...[...findings, ...warnings].map(({ code }) => code));
  }
  return codes;
}
