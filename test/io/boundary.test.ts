import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Boundary } from "../../src/io/boundary.js";
import { scratch } from "../support/cli.js";

const disk = scratch({
  "repo/.git/config": "",
  "repo/apps/web/a.yaml": "",
  "repo/base/b.yaml": "",
  "repo-two/.git/config": "",
  "plain/one/c.yaml": "",
  "plain/two/d.yaml": "",
});
const at = (path) => join(disk, path);
symlinkSync("../base", at("repo/apps/near"));
symlinkSync("../../repo-two", at("repo/apps/far"));
symlinkSync("../.git/config", at("repo/apps/token"));
symlinkSync("repo", at("shortcut"));

test.each([
  ["repo/apps", "repo/base/b.yaml", true],
  ["repo/apps/web/a.yaml", "repo", true],
  ["repo", "repo/not/there.yaml", true],
  ["repo", "repo/apps/near/b.yaml", true],
  ["shortcut/apps", "repo/base", true],
  ["plain/one", "plain/one/c.yaml", true],
  ["repo", "repo-two", false],
  ["repo", "repo/apps/far/not/there", false],
  ["repo", "repo/.git/config", false],
  ["repo", "repo/apps/token", false],
  ["repo/apps/far", "repo/apps/far", false],
  ["plain/one", "plain/two/d.yaml", false],
  ["plain/one/c.yaml", "plain", false],
])("with %s named, %s is inside: %s", (named, path, isInside) => {
  expect(new Boundary([at(named)]).holds(at(path))).toBe(isInside);
});

test("each named folder counts", () => {
  expect(new Boundary([at("plain/one"), at("plain/two")]).holds(at("plain/two/d.yaml"))).toBe(true);
});
