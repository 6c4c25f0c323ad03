import { expect, test } from "vitest";
import { noSuchRelease, parseSelector, selectReleases, sortTags } from "../../src/api/versions.js";

const TAGS = ["master", "v1.33.0", "v1.33.12", "v1.33.2", "v1.34.0-rc.1", "v1.7.8", "v1.9.0"];

test.each([
  ["1.7.8", ["v1.7.8"]],
  ["v1.7.8", ["v1.7.8"]],
  ["1.33", ["v1.33.12"]],
  ["latest", ["v1.33.12"]],
  ["master", ["master"]],
  ["1.34.0-rc.1", ["v1.34.0-rc.1"]],
  ["1.34", []],
  [">=1.9 <1.33.12", ["v1.9.0", "v1.33.0", "v1.33.2"]],
])("%s selects %j", (text, tags) => {
  expect(selectReleases(parseSelector(text), TAGS)).toEqual(tags);
});

test.each(["", "newest", "../v1.7.8", "1.7.8.9"])("%j is no release", (text) => {
  expect(() => parseSelector(text)).toThrow(/is no release/);
});

test("tags sort by number, with a pre-release before its release", () => {
  expect(sortTags(["v1.10.0", "v1.9.0", "v1.10.0-rc.1", "v1.10.0-beta.2", "flux"])).toEqual([
    "v1.9.0",
    "v1.10.0-beta.2",
    "v1.10.0-rc.1",
    "v1.10.0",
  ]);
});

test("an unknown release names the nearest", () => {
  expect(noSuchRelease(parseSelector("1.33.99"), TAGS)).toBe("no release v1.33.99; the nearest are v1.33.2, v1.33.12");
});
