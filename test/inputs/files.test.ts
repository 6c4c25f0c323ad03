import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../../scripts/support/scratch.js";
import { globMatcher } from "../../src/inputs/globs.js";
import { isTemplate } from "../../src/inputs/templates.js";

it.each([
  [
    "patches",
    ["patches/a.yaml", "base/patches", "../x/patches/a/b.yaml", "/x/.y/patches"],
    ["patches.yaml", "my-patches/a"],
  ],
  ["./base/patches/", ["base/patches/a.yaml", "x/base/patches"], ["patches/a.yaml"]],
  ["*.patch.yaml", ["a.patch.yaml", "./x/.a.patch.yaml"], ["a.yaml", "a-patch-yaml"]],
  ["k8s/*.yaml", ["k8s/a.yaml"], ["k8s/a/b.yaml"]],
  ["legacy/**", ["legacy/a.yaml", "x/legacy/a/b.yaml"], ["legacy.yaml"]],
  ["a/**/z?.yaml", ["a/z1.yaml", "a/b/c/z2.yaml"], ["a/z.yaml"]],
  ["a/**.yaml", ["a/z.yaml", "a/b/z.yaml"], ["a/z.json"]],
  ["{a,b}.yaml", ["a.yaml", "x/b.yaml"], ["c.yaml"]],
  ["v[12].yaml", ["v1.yaml", "v[12].yaml"], ["v3.yaml"]],
  ["old (c++).yaml", ["old (c++).yaml"], ["old c.yaml"]],
  ["!a", ["!a"], ["b"]],
  ["/srv/k8s", ["/srv/k8s/a.yaml"], ["/srv/a.yaml"]],
  ["**", ["a.yaml", "../a/b.yaml"], []],
  ["", [], ["a.yaml"]],
])("the glob %j", (glob, named, others) => {
  expect([...named, ...others].filter(globMatcher([glob]))).toEqual(named);
});

it("another tool's templates are told by where they lie, and not by their braces", () => {
  const folder = scratch({ "roles/a/tasks/main.yml": "", "starter/cookiecutter.json": "", "chart/Chart.yaml": "" });
  const loop = "kind: A\n{% for a in b %}\n";
  const templates = [
    "roles/a/templates/x/a.yaml",
    "starter/app/a.yaml",
    "starter/a.yaml",
    "chart/templates/a.yaml",
    "a.j2.yaml",
  ];
  const paths = [...templates, "apps/templates/a.yaml", "roles/a/files/a.yaml"];
  expect(paths.filter((path) => isTemplate(join(folder, path), loop))).toEqual(templates);
  expect(isTemplate(join(folder, templates[0]), "kind: A\n")).toBe(false);
  expect(isTemplate(join(folder, "a.yaml"), '#@ load("@ytt:data", "data")\nkind: A\n')).toBe(true);
});
