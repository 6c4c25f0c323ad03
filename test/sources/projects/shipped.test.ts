import { readFileSync } from "node:fs";
import * as v from "valibot";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { entryFault, ProjectEntrySchema } from "../../../src/sources/projects/entry.js";

const List = v.strictObject({ formatVersion: v.literal(1), projects: v.array(ProjectEntrySchema) });
const { projects } = v.parse(List, parse(readFileSync("pipeline/projects.yaml", "utf8")));

const repeated = (values: string[]): string[] => values.filter((value, index) => values.indexOf(value) !== index);

test("the shipped list has at least 100 projects that were tried", () => {
  expect(projects.filter(({ untried }) => !untried).length).toBeGreaterThanOrEqual(100);
});

test("no name or source is listed twice", () => {
  expect(repeated(projects.map(({ name }) => name))).toEqual([]);
  expect(repeated(projects.map(({ git, tag, chart }) => `${git ?? chart} ${tag}`))).toEqual([]);
});

test("every entry is whole, has a name that suits a URL, and a public source", () => {
  for (const entry of projects) {
    expect(entryFault(entry), entry.name).toBeUndefined();
    expect(entry.name).toMatch(/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/);
    expect(entry.name).not.toMatch(/-(standalone|strict|catalog)$/);
    expect(entry.git ?? entry.chart).toMatch(/^(https|oci):\/\/[^@?]+$/);
  }
});

test("every entry owns groups, in order, and none that Kubernetes serves itself", () => {
  const builtIn = /^(apiextensions|networking|storage|policy|resource|scheduling|rbac\.authorization)\.k8s\.io$/;
  for (const { name, groups = [] } of projects) {
    expect(groups, name).not.toEqual([]);
    expect(groups, name).toEqual([...new Set(groups)].sort());
    for (const group of groups) {
      expect(group).toMatch(/^[a-z0-9-]+(\.[a-z0-9-]+)+$/);
      expect(group).not.toMatch(builtIn);
    }
  }
});

test("a group has one owner, but for those that projects really share", () => {
  const shared = new Set(repeated(projects.flatMap(({ groups = [] }) => groups)));
  const isFamily = (group: string): boolean => /\.(fluxcd\.io|cluster\.x-k8s\.io)$/.test(group);
  expect([...shared].filter((group) => !isFamily(group)).sort()).toEqual([
    "argoproj.io",
    "cilium.io",
    "networking.gke.io",
    "rabbitmq.com",
  ]);
});
