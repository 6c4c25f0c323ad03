import { describe, expect, test } from "vitest";
import { withRelease } from "../../scripts/measure/gates/record.js";
import measured from "../../src/facts/gates/gates.json";
import { describeGate, Gates, offByDefault } from "../../src/facts/gates/index.js";
import { SERVER_DATA } from "../../src/facts/index.js";
import { probedMinors } from "../../src/facts/measurements.js";

const POD = { apiVersion: "v1", kind: "Pod" };

test("each measured minor has its gates: if not, run `npm run measure -- --gates`", () => {
  expect(measured.minors).toEqual(probedMinors(SERVER_DATA.measurements));
  expect(withRelease(measured, SERVER_DATA.measurements, 0)).toEqual(measured);
});

test.each([
  ["v1.32.3", POD, "spec.hostUsers", "Off by default: the server drops this field. It is on from 1.33."],
  ["v1.33.0", POD, "spec.hostUsers", undefined],
  ["v1.32.0", POD, "spec.containers.securityContext.procMount", expect.stringContaining("unless it is Default")],
  ["v1.31.0", POD, "spec.containers.env.name", expect.stringMatching(/takes only a name .* on from 1\.32\.$/)],
  [
    "v1.33.0",
    { apiVersion: "resource.k8s.io/v1beta1", kind: "DeviceClass" },
    "",
    expect.stringMatching(/on as resource.k8s.io\/v1 from 1\.34/),
  ],
  ["v1.24.0", { apiVersion: "batch/v1beta1", kind: "CronJob" }, "", undefined],
  ["prod", POD, "spec.hostUsers", undefined],
])("in %s, %j %s: %s", (release, kind, path, sentence) => {
  expect(offByDefault(release, kind, path.split(".").filter(Boolean)).map(describeGate)[0]).toEqual(sentence);
});

describe("a release without a server gets only what is certain", () => {
  const field = (path, off, on) => ({ field: path, path, kinds: ["v1 Pod"], off, on, effect: "dropped" });
  const gates = new Gates({
    minors: [25, 29],
    kinds: [
      { kind: "a.k8s.io/v1beta1 Old", on: [25], off: [29] },
      { kind: "a.k8s.io/v1beta1 New", on: [], off: [29] },
    ],
    fields: [field("always", [25, 29], []), field("young", [29], []), field("grown", [25], [29])],
  });

  test.each([
    ["v1.22.0", [], []],
    ["v1.25.0", ["always", "grown"], []],
    ["v1.27.0", ["always", "young"], ["v1alpha1 Other", "v1beta1 New"]],
    ["v1.29.0", ["always", "young"], ["v1beta1 New", "v1beta1 Old"]],
    ["v1.30.0", [], ["v1alpha1 Other", "v1beta1 New"]],
    ["master", [], ["v1alpha1 Other", "v1beta1 New"]],
  ])("%s", (release, fields, kinds) => {
    expect(gates.ofFields(release, POD).map(({ steps }) => steps.join())).toEqual(fields);
    const isOff = (name) =>
      gates.ofKind(release, { apiVersion: `a.k8s.io/${name.split(" ")[0]}`, kind: name.split(" ")[1] });
    expect(["v1alpha1 Other", "v1beta1 New", "v1beta1 Old", "v1beta1 Other"].filter(isOff)).toEqual(kinds);
  });

  test("a gap leaves the release that has it on in doubt", () => {
    expect(describeGate(gates.ofFields("v1.25.0", POD)[1])).toMatch(/on from 1\.29 at the latest/);
  });
});
