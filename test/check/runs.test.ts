import { expect, it } from "vitest";
import { describeRuns } from "../../src/check/runs.js";

const tags = (minors) => minors.map((minor) => `v1.${minor}.3`);

it.each([
  [[], ""],
  [[24, 25, 26, 27, 28], ""],
  [[24], "in 1.24"],
  [[26], "in 1.26"],
  [[24, 25], "up to 1.25"],
  [[26, 27, 28], "from 1.26"],
  [[25, 26, 27], "in 1.25 to 1.27"],
  [[24, 25, 28], "in 1.24 to 1.25 and 1.28"],
])("%j of 1.24 to 1.28 is %j", (minors, words) => {
  expect(describeRuns(tags(minors), tags([24, 25, 26, 27, 28]))).toBe(words);
});
