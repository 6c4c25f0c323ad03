import { afterAll, beforeAll, expect, inject, it } from "vitest";
import { falseRejectsOf, totalOf, VALIDATE } from "../../../scripts/agreement/report.js";
import { type ApiServer, startApiServer } from "../../../scripts/support/apiserver.js";
import { compareUpdates } from "../../../scripts/updates/agreement.js";
import { updatableSamples } from "../../../scripts/updates/samples.js";
import { askAboutRules } from "../../../scripts/updates/witnesses.js";
import { VERIFIED_UPDATES } from "../../../src/facts/updates/index.js";

let server: ApiServer;
beforeAll(async () => {
  server = await startApiServer("1.34.3");
});
afterAll(() => server?.stop());

it("answers each rule's witness as is recorded", async () => {
  const position = VERIFIED_UPDATES.minors.indexOf(34);
  const outcomes = await askAboutRules(server, await updatableSamples(server));
  expect([...outcomes].map(([name, { answer }]) => [name, answer])).toEqual(
    Object.entries(VERIFIED_UPDATES.rules).map(([name, { all }]) => [name, all[position]]),
  );
});

it("holds objects as asStored gives them, and agrees on random changes", async () => {
  const kinds = /^(Job|StatefulSet|Service|Secret|PersistentVolume(Claim)?|StorageClass)$/;
  const report = await compareUpdates(server, { seed: 1, edits: 8, kinds, site: inject("releaseSite") });
  expect([report.refused, report.defaults, falseRejectsOf(report)]).toEqual([[], [], []]);
  const { rejected, caught } = totalOf(report, VALIDATE);
  expect(rejected).toBeGreaterThan(20);
  expect(caught / rejected).toBeGreaterThan(0.95);
});
