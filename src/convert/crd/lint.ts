import { SchemaError } from "../../schema/read-schema.js";
import type { Schema } from "../../schema/types.js";
import { mapSubschemas } from "../../schema/walk.js";
import { translatePattern } from "./pattern/translate.js";

/** `path` leads to the keyword from the schema's root. */
export type Warn = (path: readonly string[], message: string) => void;

const SAFE_SPELLING = "x-kubernetes-preserve-unknown-fields: true";
const OPEN_MAP = {
  crd: `additionalProperties: true admits any key, but no field within its value; for any content, write ${SAFE_SPELLING}`,
  aggregated: `additionalProperties: true is read as any content; before Kubernetes 1.33.10 it can crash kube-controller-manager (kubernetes/kubernetes#135155), and ${SAFE_SPELLING} is safe`,
};

/** Parts that have nothing to tell of, wherever they are met again. */
const faultless = new WeakSet<Schema>();

/** Tells of what the author of a schema should know. */
export function lintSchema(root: Schema, source: "crd" | "aggregated", warn: Warn): void {
  const path: string[] = [];
  let warnings = 0;
  function warnOf(keyword: string, message: string): void {
    warnings++;
    warn([...path, keyword], message);
  }
  function visit(schema: Schema): void {
    if (faultless.has(schema)) return;
    const before = warnings;
    if (schema.$ref !== undefined && source === "crd")
      throw new SchemaError([...path, "$ref"], "a CRD cannot have a $ref");
    if (schema.additionalProperties === true) warnOf("additionalProperties", OPEN_MAP[source]);
    const problem = schema.pattern && translatePattern(schema.pattern).problem;
    if (problem) warnOf("pattern", `the pattern is left out, since it ${problem}`);
    mapSubschemas(schema, (child, keyword, key) => {
      const depth = path.length;
      path.push(keyword);
      if (key !== undefined) path.push(key);
      visit(child);
      path.length = depth;
      return child;
    });
    if (warnings === before && source === "crd") faultless.add(schema);
  }
  visit(root);
}

/** "spec.ports[].name", for a path of keywords. */
export function fieldPath(path: readonly string[]): string {
  let shown = "";
  for (let step = 0; step < path.length - 1; step++) {
    if (path[step] === "properties") shown += `.${path[++step]}`;
    else if (path[step] === "items") shown += "[]";
    else if (path[step] === "additionalProperties") shown += ".*";
  }
  return shown.replace(/^\./, "") || "the root";
}
