import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";

it("starts from the code that the build compiled", () => {
  const program = `process.argv = [process.execPath, "--version"];
    console.log(require("./dist/cli.cjs").script.cachedDataRejected);`;
  expect(execFileSync(process.execPath, ["-e", program], { encoding: "utf8" })).toMatch(/^false$/m);
});
