import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checksPage } from "../../scripts/checks-page.js";

test("docs/checks.md is what `npm run generated` writes", async () => {
  expect(readFileSync("docs/checks.md", "utf8")).toBe(await checksPage());
});
