import { expect, test } from "vitest";
import {
  cleanVersion,
  expandSpan,
  noSuchRelease,
  parseProjectSelector,
  pick,
  pickOne,
} from "../../src/api/versions.js";

const VERSIONS = ["0.9.1", "1.9.0", "1.10.0", "1.10.2", "2.0.0", "2.1.0-rc.1"];
const NAMES = ["v1.10.5", "flux", "other@9.0.0", ...VERSIONS.map((version) => `a.b@${version}`).reverse()];

test.each([
  ["a.b", VERSIONS],
  ["a.b@latest", ["2.0.0"]],
  ["a.b@latest:2", ["1.10.2", "2.0.0"]],
  ["a.b@minors:2", ["1.10.0", "1.10.2", "2.0.0"]],
  ["a.b@1.10", ["1.10.2"]],
  ["a.b@v1.10.0", ["1.10.0"]],
  ["a.b@>=1.9 <2", ["1.9.0", "1.10.0", "1.10.2"]],
  ["a.b@2.1.0-rc.1", ["2.1.0-rc.1"]],
  ["a.b@2.1", []],
])("%s picks %j", (text, versions) => {
  expect(pick(text, NAMES)).toEqual(versions.map((version) => `a.b@${version}`));
});

test("a name or an alias stands for one collection", () => {
  const picked = ["a.b", "a.b@1", "flux", "1.10", "absent"].map((text) => pickOne(text, NAMES));
  expect(picked).toEqual(["a.b@2.0.0", "a.b@1.10.2", "flux", "v1.10.5", undefined]);
  expect(() => pickOne("a.b@>=1", NAMES)).toThrow(/is a range/);
});

test("a span steps through the minors that exist", () => {
  expect(expandSpan("a.b@0.9.1..2.0", NAMES)).toEqual(["a.b@0.9.1", "a.b@1.9", "a.b@1.10", "a.b@2.0"]);
  expect(expandSpan("1.32.3..1.35")).toEqual(["1.32.3", "1.33", "1.34", "1.35"]);
  expect(() => expandSpan("a.b@2.0..1.9")).toThrow("write a.b@1.9..2.0");
});

test("a version is a safe folder name", () => {
  const cleaned = ["v1.2.3", "2024.01.0+up1", "1.0.0-RC.1", "1.2", "1.2.3/..", "main"].map(cleanVersion);
  expect(cleaned).toEqual(["1.2.3", "2024.1.0", "1.0.0-rc.1", undefined, undefined, undefined]);
});

test("an unknown version names the nearest", () => {
  expect(noSuchRelease(parseProjectSelector("a.b@3"), NAMES)).toBe(
    "no version matches a.b@3; the nearest are a.b@1.10.2, a.b@2.0.0",
  );
});
