import { typesOf, valuesOf } from "../explain/field.js";
import { type Definitions, type Schema, typeName } from "../schema/types.js";
import { resolve } from "../schema/walk.js";
import type { Edit } from "./changes.js";

// A CRD states all that it allows. A release's spec may be silent on a format, an enum or what a map holds, and
// which releases are silent is chance. So between releases, only two statements that differ make a change.

const isFreeForm = (schema: Schema): boolean =>
  !schema.properties && !valuesOf(schema) && schema.additionalProperties !== false;

/** "wider" if every old value is still of the right type. Undefined if the type is the same. */
export function compareTypes(before: Schema, after: Schema, areCrds: boolean): "wider" | "other" | undefined {
  const [older, newer] = [typesOf(before), typesOf(after)];
  const isSilent = (schema: Schema): boolean =>
    typesOf(schema).every((type) => type === "object") && isFreeForm(schema);
  if (!areCrds && (older.length === 0 || newer.length === 0) && (isSilent(before) || isSilent(after))) return undefined;

  const covers = (outer: string[], inner: string[]): boolean =>
    outer.length === 0 ||
    (inner.length > 0 &&
      inner.every((type) => outer.includes(type) || (type === "integer" && outer.includes("number"))));
  if (!covers(newer, older)) return "other";
  if (!covers(older, newer)) return "wider";
  if (newer.includes("object")) return compareObjects(before, after, areCrds);
  if (!before.format || !after.format || before.format === after.format) return undefined;
  return before.format === "int32" && after.format === "int64" ? "wider" : "other";
}

export const keepsUnknownFields = (schema: Schema): boolean =>
  schema["x-kubernetes-preserve-unknown-fields"] === true || schema.additionalProperties === true;

function compareObjects(before: Schema, after: Schema, areCrds: boolean): "wider" | "other" | undefined {
  const [wasMap, isMap] = [Boolean(valuesOf(before)), Boolean(valuesOf(after))];
  // In a CRD, an object that names no field has none, unless it says that it keeps them.
  if (areCrds) return wasMap === isMap ? undefined : isFreeForm(after) && keepsUnknownFields(after) ? "wider" : "other";
  if (isFreeForm(after)) return wasMap || isFreeForm(before) ? undefined : "wider";
  if (isFreeForm(before)) return isMap ? undefined : "other";
  return wasMap === isMap ? undefined : "other";
}

export function compareEnums(before: Schema, after: Schema, areCrds: boolean): Edit[] {
  if (!before.enum || !after.enum) return [];
  // Whether a built-in enum lists the empty value depends on where it was learnt.
  const counts = (value: unknown): boolean => value !== null && (areCrds || value !== "");
  const only = (values: unknown[], others: unknown[]): unknown[] => {
    const known = new Set(others.map((value) => JSON.stringify(value)));
    return values.filter((value) => counts(value) && !known.has(JSON.stringify(value)));
  };
  const edits: Edit[] = [
    { change: "enum-removed", breaking: true, values: only(before.enum, after.enum) },
    { change: "enum-added", breaking: false, values: only(after.enum, before.enum) },
  ];
  return edits.filter(({ values }) => values?.length);
}

const NESTING_SHOWN = 4;

/** "string", "list of Container" or "map of string". */
export function typeLabel(use: Schema, definitions: Definitions, withFormat = false, depth = 0): string {
  const schema = { ...resolve(use, definitions), ...use };
  const values = valuesOf(schema);
  if (values) {
    const inner = depth < NESTING_SHOWN ? typeLabel(values, definitions, withFormat, depth + 1) : "…";
    return `${schema.items ? "list" : "map"} of ${inner}`;
  }
  if (schema.properties) return use.$ref ? typeName(use.$ref) : "object";
  if (schema.format === "quantity") return "quantity";
  const label = typesOf(schema).join(" or ") || "any";
  if (label === "object" && isFreeForm(schema)) return "free-form object";
  return withFormat && schema.format && typesOf(schema).length === 1 ? `${label} (${schema.format})` : label;
}
