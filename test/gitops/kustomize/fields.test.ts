import { expect, test } from "vitest";
import { kustomizeKinds } from "../../../src/convert/kustomize/kinds.js";
import { KUSTOMIZATION } from "../../../src/gitops/kustomize/fields.js";

test("a build is given just the fields that the schema has", () => {
  for (const { properties } of kustomizeKinds().strict.definitions.values())
    expect(Object.keys(KUSTOMIZATION).sort()).toEqual(Object.keys(properties).sort());
});
