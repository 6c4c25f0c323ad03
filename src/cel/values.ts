import { type CelInput, celList } from "@bufbuild/cel";
import { isRecord } from "../base/json.js";
import { fromBase64 } from "../base/text.js";
import { memberSchema } from "../schema/defaults.js";
import type { RenderedSchema } from "../schema/types.js";
import { durationOf, timestampOf } from "./differences/conversions.js";
import { lazyMap, unorderedList } from "./differences/operators.js";
import { invalid } from "./library/opaque.js";
import { namesOf } from "./types.js";

/** A defaulted value in the types that its schema gives it in CEL. */
export function toCel(value: unknown, schema: RenderedSchema = {}): CelInput {
  if (typeof value === "string") return fromText(value, schema["x-kubeschemas-format"] ?? schema.format);
  if (typeof value === "number" || typeof value === "bigint") {
    const isDouble = [schema.type].flat().includes("number") || !Number.isInteger(Number(value));
    return isDouble ? Number(value) : BigInt(value);
  }
  if (Array.isArray(value)) return fromList(value, schema);
  return isRecord(value) ? fromRecord(value, schema) : (value as boolean | null);
}

function fromList(list: unknown[], schema: RenderedSchema): CelInput {
  const items = list.map((item) => toCel(item, schema.items));
  if (!["set", "map"].includes(schema["x-kubernetes-list-type"] as string)) return celList(items);
  const keys = (schema["x-kubernetes-list-map-keys"] ?? []) as string[];
  return unorderedList(items, keys.flatMap(namesOf));
}

function fromRecord(record: Record<string, unknown>, schema: RenderedSchema): CelInput {
  const members = new Map<string, () => CelInput>();
  for (const [key, value] of Object.entries(record)) {
    // A struct's null field counts as absent; a map keeps its keys as they are.
    const names = schema.properties ? (value === null ? [] : namesOf(key)) : [key];
    for (const name of names) members.set(name, () => toCel(value, memberSchema(schema, key)));
  }
  return lazyMap(members);
}

function fromText(text: string, format: unknown): CelInput {
  // The server reads bytes in the alphabet for URLs, though it has checked them in the standard one.
  if (format === "byte")
    return /[+/]/.test(text) ? invalid(text, "base64 for a rule, which takes no + or /") : fromBase64(text);
  if (format === "duration") return durationOf(text);
  return format === "date" || format === "date-time" ? timestampOf(text) : text;
}
