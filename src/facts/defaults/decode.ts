import { parseQuantity, roundToMilli } from "../../api/quantity.js";
import { isRecord, mapValues } from "../../base/json.js";
import { type GoField, goStruct, isStruct } from "./go-types.js";
import type { Spelling } from "./quantities.js";

export interface Decoding {
  minor: number;
  spell: Spelling;
}

/** A struct once Go has read and written it: without nulls, empty lists and maps, and the zero values that it omits. */
export function decodeStruct(
  value: Record<string, unknown>,
  type: string,
  decoding: Decoding,
): Record<string, unknown> {
  const struct = goStruct(type, decoding.minor);
  const members = Object.entries(value).map(([name, each]) => [
    name,
    decodeField(each, struct.get(name) ?? {}, decoding),
  ]);
  return Object.fromEntries(members.filter(([, each]) => each !== undefined));
}

function decodeField(value: unknown, field: GoField, decoding: Decoding): unknown {
  if (value === null || value === undefined) return undefined;
  if (field.type === "any") return value;
  const decodeMember = (each: unknown): unknown => decodeValue(each ?? zeroValue(field), field, decoding);
  if (Array.isArray(value)) return value.length > 0 ? value.map(decodeMember) : undefined;
  if (isRecord(value) && field.isMap) return Object.keys(value).length > 0 ? mapValues(value, decodeMember) : undefined;
  const decoded = decodeValue(value, field, decoding);
  return decoded || field.keepsZero ? decoded : undefined;
}

function zeroValue({ type }: GoField): unknown {
  if (isStruct(type)) return {};
  return type === "quantity" ? 0 : "";
}

function decodeValue(value: unknown, field: GoField, decoding: Decoding): unknown {
  const { type } = field;
  if (isRecord(value)) return isStruct(type) ? decodeStruct(value, type, decoding) : value;
  if (type === "quantity") return decodeQuantity(value, field, decoding);
  if (typeof value !== "string") return value;
  if (type === "bytes") return value.replace(/[\r\n]/g, "");
  return type === "time" ? decodeTime(value) : value;
}

function decodeQuantity(value: unknown, { isMap }: GoField, { spell }: Decoding): unknown {
  const written = String(value).trim();
  const amount = parseQuantity(written);
  if (amount === undefined) return value;
  return spell(isMap ? roundToMilli(amount) : amount, written);
}

/** In UTC, and to the second. */
function decodeTime(text: string): string {
  const time = new Date(text);
  return Number.isNaN(time.getTime()) ? text : time.toISOString().replace(/\.\d+Z$/, "Z");
}
