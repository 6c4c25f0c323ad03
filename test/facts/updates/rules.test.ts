import { expect, it } from "vitest";
import { withAnswers } from "../../../scripts/updates/measure.js";
import { GO_TYPES } from "../../../src/facts/defaults/go-types.js";
import { UPDATE_RULES, updateRulesFor, VERIFIED_UPDATES } from "../../../src/facts/updates/index.js";
import { STANDING_RULES } from "../../../src/facts/updates/standing.js";

const witnessed = Object.entries({ ...UPDATE_RULES, ...STANDING_RULES }).filter(([, { witness }]) => witness);

it("has asked every measured server about every rule", () => {
  const { minors, rules } = VERIFIED_UPDATES;
  expect(GO_TYPES.minors).toEqual(minors);
  expect(Object.keys(rules)).toEqual(witnessed.map(([name]) => name));
  const lengths = Object.values(rules).flatMap((answers) => [answers.default.length, answers.all.length]);
  expect(new Set(lengths)).toEqual(new Set([minors.length]));
});

it("has no rule that no server confirmed, and no refusal without a witness", () => {
  const isConfirmed = ([name, { verdict }]) =>
    Object.values(VERIFIED_UPDATES.rules[name]).some((answers) => answers.includes(verdict === "refused" ? "x" : "o"));
  expect(witnessed.filter((rule) => !isConfirmed(rule)).map(([name]) => name)).toEqual([]);
  expect(Object.values(UPDATE_RULES).filter(({ verdict, witness }) => !witness && verdict !== "depends")).toEqual([]);
});

it.each([
  ["csi-driver-pod-info", 27, "default", true],
  ["csi-driver-pod-info", 30, "default", false],
  ["csi-driver-pod-info", 99, "default", false],
  ["csi-driver-pod-info", undefined, "default", false],
  ["indexed-job-scale", 25, "default", false],
  // Between a server that refuses and one that accepts, nothing is refused.
  ["indexed-job-scale", 27, "default", true],
  ["csi-node-allocatable", 34, "all", false],
  ["csi-node-allocatable", 33, "default", true],
])("%s in minor %s with %s gates holds: %s", (name, minor, gates, holds) => {
  const [group, kind] = UPDATE_RULES[name].kind.split("/");
  expect(updateRulesFor({ apiVersion: `${group}/v1`, kind }, { minor, gates }).includes(UPDATE_RULES[name])).toBe(
    holds,
  );
});

it("takes in a minor's answers, and forgets them again", () => {
  const outcomes = { all: new Map([["secret-type", { answer: "o" }]]) };
  const { all, default: stock } = VERIFIED_UPDATES.rules["secret-type"];
  const taken = withAnswers(VERIFIED_UPDATES, 99, outcomes);
  expect(taken.rules["secret-type"]).toEqual({ all: `${all}o`, default: `${stock}.` });
  expect(withAnswers(taken, 99)).toEqual(VERIFIED_UPDATES);
});
