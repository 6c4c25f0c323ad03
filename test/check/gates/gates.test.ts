// What `validate` makes of the measured gates. That servers do so is the business of gates.real.test.ts.
import { readFileSync } from "node:fs";
import { describe, expect, inject, it } from "vitest";
import { hasShared, sharedPath } from "../../../scripts/support/shared.js";
import { validateManifests } from "../../../src/index.js";
import { GATED, gatedManifest } from "../../support/gated.js";

async function resultOf(content, options = {}) {
  const settings = { site: inject("releaseSite"), version: "1.34", manifests: [{ content }], ...options };
  for await (const result of (await validateManifests(settings)).results) return result;
}
const brief = ({ findings, warnings }) => [...findings, ...warnings].map(({ code, path }) => `${code} ${path}`);

describe.each(GATED)("$name", ({ manifest, problems, withAllGates }) => {
  it("has these problems with default gates", async () => {
    expect(brief(await resultOf(manifest))).toEqual(problems);
  });
  it("and those with every gate on", async () => {
    expect(brief(await resultOf(manifest, { gates: "all" }))).toEqual(withAllGates ?? []);
  });
});

it.each([
  ["a beta version of a stable kind", /^resource.k8s.io\/v1beta1 DeviceClass .* 1\.34 .*: use resource.k8s.io\/v1$/],
  ["a kind that is not yet stable", /it is on as admissionregistration.k8s.io\/v1 from 1\.36$/],
  ["a value behind a gate", /^cannot be 0: .* off by default in 1\.34/],
  ["a field whose loss leaves a fault", /^needs one of .*, once `fileKeyRef` is dropped$/],
  ["a volume that takes its mounts", /drops the volume and its mounts; it is on from 1\.35$/],
])("says of %s %s", async (name, message) => {
  const { findings, warnings } = await resultOf(gatedManifest(name));
  expect([...findings, ...warnings][0].message).toMatch(message);
});

it("leaves the manifest as it was given", async () => {
  const manifest = gatedManifest("a volume that takes its mounts");
  const before = structuredClone(manifest);
  await resultOf(manifest);
  expect(manifest).toEqual(before);
});

it.skipIf(!hasShared)("agrees with a stock server on the judged cases", async () => {
  const lines = readFileSync(sharedPath("cases/admission.jsonl"), "utf8").trim().split("\n");
  const cases = lines.map((line) => JSON.parse(line)).filter((each) => each.class === "gates");
  const outcome = (isRefused, isWarned) => (isRefused ? "refused" : isWarned ? "warned" : "accepted");
  const ours = {};
  for (const { id, object } of cases) {
    const { findings, warnings } = await resultOf(object);
    ours[id] = outcome(findings.length > 0, warnings.length > 0);
  }
  const theirs = cases.map(({ id, verdict, warnings, dropped }) => [
    id,
    outcome(verdict === "reject", warnings.length + dropped.length > 0),
  ]);
  expect(ours).toEqual(Object.fromEntries(theirs));
});
