import { readFileSync } from "node:fs";
import * as v from "valibot";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { hasShared, sharedPath } from "../../../scripts/support/shared.js";
import { entryFault, ProjectEntrySchema } from "../../../src/sources/projects/entry.js";
import { projectsOfChart, versionsOfGitTag } from "../../../src/sources/projects/pins.js";
import { ownersOfGroup } from "../../../src/sources/projects/shipped.js";

const List = v.strictObject({ formatVersion: v.literal(1), projects: v.array(ProjectEntrySchema) });
const { projects } = v.parse(List, parse(readFileSync("pipeline/projects.yaml", "utf8")));

const repeated = (values: string[]): string[] => values.filter((value, index) => values.indexOf(value) !== index);

test("the shipped list has at least 400 projects that were tried", () => {
  expect(projects.filter(({ untried }) => !untried).length).toBeGreaterThanOrEqual(400);
});

test("no name or source is listed twice", () => {
  expect(repeated(projects.map(({ name }) => name))).toEqual([]);
  expect(repeated(projects.map(({ git, tag, chart, path }) => `${git ?? chart} ${tag} ${path}`))).toEqual([]);
});

test("every entry is whole, has a name that suits a URL, and a public source", () => {
  for (const entry of projects) {
    expect(entryFault(entry), entry.name).toBeUndefined();
    expect(entry.name).toMatch(/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/);
    expect(entry.name).not.toMatch(/-(standalone|strict|catalog)$/);
    const sources = [entry.git ?? entry.chart ?? [], entry.charts ?? []].flat();
    for (const source of sources) expect(source).toMatch(/^(https|oci):\/\/[^@?]+$/);
  }
});

test("every entry owns groups, in order, and none that Kubernetes serves itself", () => {
  const builtIn = /^(apiextensions|networking|storage|policy|resource|scheduling|rbac\.authorization)\.k8s\.io$/;
  for (const { name, groups = [] } of projects) {
    expect(groups, name).not.toEqual([]);
    expect(groups, name).toEqual([...new Set(groups)].sort());
    for (const group of groups) {
      expect(group).toMatch(/^(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)+$/);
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
    "control.k8ssandra.io",
    "kubeflow.org",
    "networking.gke.io",
    "rabbitmq.com",
    "temporal.io",
  ]);
});

test.each([
  ["ec2.aws.upbound.io", ["crossplane-provider-aws"]],
  ["aws.upbound.io", ["crossplane-provider-aws"]],
  ["sql.cnrm.cloud.google.com", ["config-connector"]],
  ["karpenter.azure.com", ["karpenter-azure"]],
  ["notaws.upbound.io", []],
])("%s is owned by %j", (group, owners) => {
  expect(ownersOfGroup(group).map(({ name }) => name)).toEqual(owners);
});

test.runIf(hasShared)("the projects that were built own the groups of 85% of a public catalog's kinds", () => {
  const kinds = Object.entries<number>(
    JSON.parse(readFileSync(sharedPath("cases/catalog-groups.json"), "utf8")).groups,
  );
  const owned = kinds.filter(([group]) => ownersOfGroup(group).some(({ untried }) => !untried));
  const total = (groups) => groups.reduce((sum, [, count]) => sum + count, 0);
  expect(total(owned) / total(kinds)).toBeGreaterThanOrEqual(0.85);
});

test("a chart tells a project's version only where the numbers are the same", () => {
  expect(projectsOfChart("https://charts.jetstack.io//cert-manager")).toEqual(["cert-manager"]);
  expect(projectsOfChart("oci://quay.io/jetstack/charts/cert-manager/")).toEqual(["cert-manager"]);
  expect(projectsOfChart("https://packages.confluent.io/helm/confluent-for-kubernetes")).toEqual(["confluent"]);
  expect(projectsOfChart("https://argoproj.github.io/argo-helm/argo-cd")).toEqual([]);
});

test.each([
  ["https://github.com/cert-manager/cert-manager.git", "v1.18.2", ["cert-manager@1.18.2"]],
  ["git@github.com:cert-manager/cert-manager", "v1.18.2", ["cert-manager@1.18.2"]],
  ["ssh://git@github.com/knative/serving/", "knative-v1.19.0", ["knative-serving@1.19.0"]],
  ["https://github.com/cert-manager/cert-manager", "v1.18", []],
  ["https://github.com/a-fork/cert-manager", "v1.18.2", []],
])("the tag of %s at %s is %j", (url, tag, names) => {
  expect(versionsOfGitTag(url, tag)).toEqual(names);
});
