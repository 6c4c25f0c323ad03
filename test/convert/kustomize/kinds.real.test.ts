import { expect, test } from "vitest";
import { compareWithKustomize, refusal, schemaAccepts } from "../../../scripts/kustomize/agreement.js";
import { SAMPLES } from "../../../scripts/kustomize/samples.js";

const resources = ["web.yaml"];

test.each([
  ...SAMPLES,
  { apiVersion: "", kind: null, resources },
  { kind: "Component", resources },
  { Resources: resources, nameprefix: "a-", images: null },
])("what kustomize builds passes (%#)", async (file) => {
  expect(await refusal(file)).toBeUndefined();
  expect(schemaAccepts(file)).toBe(true);
});

test.each([
  { resource: resources },
  { resources, images: [{ name: "web", newTag: 1.2 }] },
  { apiVersion: "kustomize.config.k8s.io/v1", resources },
  { apiVersion: "kustomize.config.k8s.io/v1alpha1", resources },
  { apiVersion: "kustomize.config.k8s.io/v1beta1", kind: "Component", resources },
])("%j is refused by both", async (file) => {
  expect(await refusal(file)).toBeDefined();
  expect(schemaAccepts(file)).toBe(false);
});

test("the schema agrees with kustomize on random edits", async () => {
  const { built, caught, falseRejects, missed } = await compareWithKustomize(7, 40);
  expect({ falseRejects, missed }).toEqual({ falseRejects: [], missed: [] });
  expect(Math.min(built.length, caught.length)).toBeGreaterThan(5);
});
