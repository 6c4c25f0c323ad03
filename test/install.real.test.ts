import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { packageFile } from "../src/io/package-info.js";
import { run, scratch } from "./support/cli.js";

// A clone of the last commit, so that no build here disturbs the dist/ that other tests run.
const clone = join(scratch(), "kubeschemas");

async function succeed(program, args, cwd) {
  const { status, stdout, stderr } = await run(program, args, { cwd });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

beforeAll(() => succeed("git", ["clone", "-q", packageFile(""), clone]));

test("npm start on a fresh clone generates a site", async () => {
  expect(await succeed("npm", ["start"], clone)).toContain("-schema-location output");
  for (const tag of ["v1.34.3", "v1.37.2"])
    expect(existsSync(join(clone, `output/${tag}-strict/apps-v1/deployment.json`))).toBe(true);
  expect(await succeed("git", ["status", "--porcelain"], clone)).toBe("");
});

async function packed() {
  const folder = scratch();
  await succeed("node", ["scripts/setup.mjs"], clone);
  await succeed("npm", ["pack", "--pack-destination", folder], clone);
  return join(folder, readdirSync(folder)[0]);
}

test.each([
  ["npm pack", packed],
  ["a git URL", async () => `git+${pathToFileURL(clone)}`],
])("installed from %s, the command and the typed library work", async (_, source) => {
  const project = scratch({ "package.json": { type: "module" } });
  await succeed("npm", ["install", await source()], project);
  await succeed(join(project, "node_modules/.bin/kubeschemas"), ["gen", "--snapshot"], project);
  const notices = readFileSync(join(project, "node_modules/kubeschemas/dist/THIRD-PARTY-NOTICES.txt"), "utf8");
  expect(notices).toMatch(/^commander \d.*\n\n.*MIT License/m);
  expect(existsSync(join(project, "node_modules/commander"))).toBe(false);

  writeFileSync(
    join(project, "use.ts"),
    'import { verifySite } from "kubeschemas";\nconsole.log((await verifySite("output")).problems.length);\n',
  );
  const types = ["--types", "node", "--typeRoots", packageFile("node_modules/@types")];
  await succeed(
    packageFile("node_modules/.bin/tsc"),
    ["--strict", "--module", "nodenext", "--target", "es2022", ...types, "use.ts"],
    project,
  );
  expect(await succeed("node", ["use.js"], project)).toBe("0\n");
});
