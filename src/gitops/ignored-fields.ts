import { groupOf } from "../api/kind-name.js";
import { type FieldPath, listAt, pointerSteps, textAt, valueAt } from "../base/path.js";
import { looseGlob } from "./argo/globs.js";
import { selects } from "./kustomize/patches.js";
import { nameOf } from "./repository.js";

// The fields of a stored resource that a controller is told to leave as they are, whatever the manifest says.

/** By a Kustomization's `spec.ignore`. */
export function ignoredByFlux(rules: readonly unknown[], resource: unknown): FieldPath[] {
  return rules
    .filter((rule) =>
      selects({ kind: textAt(rule, "target", "kind"), name: textAt(rule, "target", "name") }, [resource]),
    )
    .flatMap((rule) => listAt(rule, "paths").flatMap((pointer) => pathsIn(resource, pointerSteps(String(pointer)))));
}

/** By an Application's `ignoreDifferences`. */
export function ignoredByArgo(rules: readonly unknown[], resource: unknown): FieldPath[] {
  const fits = (rule: unknown): boolean =>
    looseGlob(textAt(rule, "kind") ?? "")(textAt(resource, "kind") ?? "") &&
    looseGlob(textAt(rule, "group") ?? "")(groupOf({ apiVersion: textAt(resource, "apiVersion") ?? "" })) &&
    (textAt(rule, "name") || nameOf(resource)) === nameOf(resource);
  return rules
    .filter(fits)
    .flatMap((rule) => [
      ...listAt(rule, "jsonPointers").map(String).map(pointerSteps),
      ...listAt(rule, "jqPathExpressions").map(String).map(leadingSteps),
    ])
    .flatMap((steps) => pathsIn(resource, steps));
}

/** Of an expression of jq. What follows them, such as `| select(…)`, picks only a part of what they lead to. */
function leadingSteps(expression: string): string[] {
  const steps = expression.trim().matchAll(/(?:\.(\w+)|\."([^"]*)"|\.?\["([^"]*)"\]|\.?\[(\d+)\]|\.?(\[\]))\??/gy);
  return [...steps].map((match) => match.slice(1).join(""));
}

/** The step `[]` stands for each item. */
function pathsIn(value: unknown, [step, ...rest]: readonly string[]): FieldPath[] {
  if (step === undefined) return [[]];
  const keys = Array.isArray(value) ? [...value.keys()].filter((at) => step === "[]" || step === String(at)) : [step];
  return keys.flatMap((key) => pathsIn(valueAt(value, [key]), rest).map((path) => [key, ...path]));
}
