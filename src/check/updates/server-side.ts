// What server-side apply refuses in a manifest that a create would take. It reads the manifest by the types of its
// lists before anything is decoded or dropped.
import { isRecord } from "../../base/json.js";
import { type FieldPath, formatPath, valueAt } from "../../base/path.js";
import { series } from "../../base/text.js";
import { memberSchema } from "../../schema/defaults.js";
import type { RenderedSchema } from "../../schema/types.js";
import { repeatsIn } from "../../schema/values.js";
import type { Problem } from "../problem.js";
import { code } from "../schema/wording.js";
import type { Subject } from "../subject.js";
import { itemIdentity, listKeys } from "./lists.js";

type Visit = (value: unknown, schema: RenderedSchema, path: FieldPath) => Problem[];

/** Calls `visit` on each list and each null that the schema describes. */
function problemsWithin({ value, schema: { matcher } }: Subject, visit: Visit): Problem[] {
  const problems: Problem[] = [];
  function walk(each: unknown, schema: RenderedSchema | undefined, path: FieldPath): void {
    if (typeof each !== "object" || !schema) return;
    if (isRecord(each)) {
      for (const key in each)
        if (typeof each[key] === "object") walk(each[key], memberSchema(schema, key), [...path, key]);
      return;
    }
    problems.push(...visit(each, schema, path));
    if (Array.isArray(each))
      for (const [position, item] of each.entries()) walk(item, schema.items, [...path, position]);
  }
  walk(value, matcher.root, []);
  return problems;
}

export function badListItems(subject: Subject): Problem[] {
  return problemsWithin(subject, (items, list, path) => {
    const keys = Array.isArray(items) ? listKeys(list) : undefined;
    if (!keys || !Array.isArray(items)) return [];
    const nulls = [...items.keys()].filter((position) => items[position] === null);
    const identities =
      items.length > 1 ? items.map((item) => (item === null ? undefined : itemIdentity(item, list))) : [];
    const what = keys.length > 0 ? `the ${series(keys.map(code), "and")} of ` : "";
    return [
      ...nulls.map((position): Problem => {
        const message = "is null, which server-side apply refuses in this list; remove the item";
        return { path: [...path, position], code: "cannot-apply", message };
      }),
      ...repeatsIn(identities).map(({ position, first }): Problem => {
        const other = formatPath([...path.slice(-1), first]);
        const message = `repeats ${what}${other}, which server-side apply refuses; keep one of them`;
        return { path: [...path, position], code: "cannot-apply", message, related: [[...path, first]] };
      }),
    ];
  });
}

/** Of the kinds that are in no collection, those of the inputs know their scope, and those of a schema location do not. */
export const isFromCrd = ({ served: { collection, scope } }: Subject): boolean =>
  collection ? collection.type === "crds" || collection.type === "project" : scope !== undefined;

export const hasStatusSubresource = (root: RenderedSchema | undefined): boolean =>
  root?.properties?.status?.["x-kubeschemas-unchecked"] === true;

const hasDefaults = ({ properties = {} }: RenderedSchema): boolean =>
  Object.values(properties).some((field) => field.default !== undefined);

/** A create drops a null from a custom resource before it validates. An apply only replaces one that has a default. */
export function keptNulls(subject: Subject): Problem[] {
  if (!isFromCrd(subject)) return [];
  return problemsWithin(subject, (value, schema, path) => {
    const takesNull = !schema.type || schema["x-kubeschemas-nullable"] === true || schema.default !== undefined;
    const isExempt =
      path.includes("metadata") || (path[0] === "status" && hasStatusSubresource(subject.schema.matcher.root));
    // The defaults in a stored object are nobody's to remove, so they keep it from becoming null.
    const staysFilled = isRecord(valueAt(subject.previous, path)) && hasDefaults(schema);
    if (value !== null || takesNull || isExempt || staysFilled) return [];
    const message = "is null, which server-side apply does not drop from a custom resource; remove the field";
    return [{ path, code: "cannot-apply", message }];
  });
}

/**
 * Whether an apply's own types let an unknown field through, to be pruned afterwards: they are open in an object that
 * declares no fields, and all the way below one that preserves unknown fields.
 */
export function isDroppedSilently({ path }: Problem, root: RenderedSchema): boolean {
  if (path.includes("metadata")) return false;
  let schema: RenderedSchema | undefined = root;
  for (const step of path.slice(0, -1)) {
    if (schema?.["x-kubernetes-preserve-unknown-fields"] === true) return true;
    schema = schema && (typeof step === "number" ? schema.items : memberSchema(schema, step));
  }
  return path.length > 1 && schema !== undefined && !schema.properties && !schema.patternProperties;
}
