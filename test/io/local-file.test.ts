import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { readLocalDocument } from "../../src/io/local-file.js";

test.skipIf(!existsSync("/dev/zero"))("a file that never ends is refused at the limit", () => {
  expect(() => readLocalDocument("/dev/zero")).toThrow("/dev/zero: is larger than the limit of 200 MB");
});
