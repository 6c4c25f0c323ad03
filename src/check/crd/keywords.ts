import type { FieldPath } from "../../base/path.js";
import { fieldOf, type Props } from "../../facts/crd/props.js";
import { patternFault } from "../../schema/go-patterns.js";
import type { ReportFault } from "./report.js";

const TYPES = ["object", "array", "string", "integer", "number", "boolean"];
const UNSUPPORTED = ["$ref", "$schema", "id", "additionalItems", "patternProperties", "definitions", "dependencies"];

/** What the server asks of any schema in a CRD, a branch included. */
export function checkKeywords(schema: Props, path: FieldPath, report: ReportFault): void {
  const refuse = (keyword: string, message: string): void => report([...path, keyword], message);
  const { type, pattern, properties, additionalProperties } = schema;
  for (const keyword of UNSUPPORTED) if (keyword in schema) refuse(keyword, "is not supported in a CRD");
  if (type === "null") refuse("type", "cannot be null; write `nullable: true`");
  else if (type && !TYPES.includes(type)) refuse("type", `must be one of ${TYPES.join(", ")}`);
  if (schema.hasTupleItems) refuse("items", "must be one schema, not a list of them");
  if (schema.uniqueItems) refuse("uniqueItems", "cannot be true; write `x-kubernetes-list-type: set`");
  if (properties && additionalProperties !== undefined && additionalProperties !== true)
    refuse("additionalProperties", "cannot stand beside `properties`: an object has fields, or is a map");
  if (schema["x-kubernetes-preserve-unknown-fields"] === false)
    refuse("x-kubernetes-preserve-unknown-fields", "must be true, or left out");
  const fault = pattern && patternFault(pattern);
  if (fault) refuse("pattern", `is not valid RE2: ${fault}`);
}

/** `x-kubernetes-map-type`, `x-kubernetes-list-type` and the keys of a list. */
export function checkMergeTypes(schema: Props, path: FieldPath, report: ReportFault): void {
  const { type, items, "x-kubernetes-map-type": mapType, "x-kubernetes-list-type": listType } = schema;
  const refuse = (keyword: string, message: string): void => report([...path, keyword], message);
  if (mapType !== undefined && type !== "object") refuse("x-kubernetes-map-type", "needs `type: object`");
  else if (mapType !== undefined && !["atomic", "granular"].includes(mapType))
    refuse("x-kubernetes-map-type", "must be atomic or granular");
  if (listType !== undefined && type !== "array") refuse("x-kubernetes-list-type", "needs `type: array`");
  else if (listType !== undefined && !["atomic", "set", "map"].includes(listType))
    refuse("x-kubernetes-list-type", "must be atomic, set or map");
  if (schema["x-kubernetes-list-map-keys"] && listType !== "map")
    refuse("x-kubernetes-list-map-keys", "needs `x-kubernetes-list-type: map`");
  if (type !== "array" || !items || (listType !== "set" && listType !== "map")) return;
  if (items.nullable) report([...path, "items", "nullable"], `cannot be true in a list of type ${listType}`);
  if (listType === "set") checkSetItems(items, [...path, "items"], report);
  else checkListKeys(schema, items, path, report);
}

function checkSetItems(items: Props, path: FieldPath, report: ReportFault): void {
  if (items.type === "array" && (items["x-kubernetes-list-type"] ?? "atomic") !== "atomic")
    report([...path, "x-kubernetes-list-type"], "must be atomic for the items of a set");
  if (items.type === "object" && items["x-kubernetes-map-type"] !== "atomic")
    report([...path, "x-kubernetes-map-type"], "must be atomic for the items of a set");
}

function checkListKeys(list: Props, items: Props, path: FieldPath, report: ReportFault): void {
  const keysPath = [...path, "x-kubernetes-list-map-keys"];
  const keys = list["x-kubernetes-list-map-keys"] ?? [];
  if (keys.length === 0) report(keysPath, "is required in a list of type map", "missing-field");
  if (items.type !== "object") {
    report([...path, "items", "type"], "must be object in a list of type map");
    return;
  }
  for (const [at, key] of keys.entries()) {
    const fault = keys.indexOf(key) < at ? "is given twice" : keyFault(items, key);
    if (fault) report([...keysPath, at], `the key \`${key}\` ${fault}`);
  }
}

function keyFault(items: Props, key: string): string | undefined {
  const field = fieldOf(items, key);
  if (!field) return "is not among the `properties` of the items";
  if (field.type === "array" || field.type === "object") return `must be a scalar, not an ${field.type}`;
  if (field.nullable) return "cannot be nullable";
  return items.required?.includes(key) || field.default !== undefined
    ? undefined
    : "must be required, or have a default";
}
