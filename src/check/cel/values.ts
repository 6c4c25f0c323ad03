import { type CelInput, celList } from "@bufbuild/cel";
import { isRecord } from "../../base/json.js";
import { fromBase64 } from "../../base/text.js";
import type { RenderedSchema } from "../../model/types.js";
import { memberSchema } from "../defaults.js";
import { UNORDERED } from "./library/lists.js";
import { unsupported } from "./library/opaque.js";

const RESERVED =
  /^(true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;
const ESCAPES: Record<string, string> = { __: "__underscores__", ".": "__dot__", "-": "__dash__", "/": "__slash__" };

/** The names by which a rule may reach a field. A reserved word has had both since 1.31. */
function namesOf(field: string): string[] {
  return RESERVED.test(field) ? [`__${field}__`, field] : [field.replace(/__|[./-]/g, (text) => ESCAPES[text] ?? text)];
}

/** A defaulted value in the types that its schema gives it in CEL. */
export function toCel(value: unknown, schema: RenderedSchema = {}): CelInput {
  if (typeof value === "string") return fromText(value, schema["x-kubeschemas-format"] ?? schema.format);
  if (typeof value === "number" || typeof value === "bigint") {
    const isDouble = [schema.type].flat().includes("number") || !Number.isInteger(Number(value));
    return isDouble ? Number(value) : BigInt(value);
  }
  if (Array.isArray(value)) {
    const list = celList(value.map((item) => toCel(item, schema.items)));
    if (["set", "map"].includes(schema["x-kubernetes-list-type"] as string)) UNORDERED.add(list);
    return list;
  }
  return isRecord(value) ? fromRecord(value, schema) : (value as boolean | null);
}

function fromRecord(record: Record<string, unknown>, schema: RenderedSchema): CelInput {
  const members = new Map<string, CelInput>();
  for (const [key, value] of Object.entries(record)) {
    // A struct's null field counts as absent; a map keeps its keys as they are.
    const names = schema.properties ? (value === null ? [] : namesOf(key)) : [key];
    const converted = toCel(value, memberSchema(schema, key));
    for (const name of names) members.set(name, converted);
  }
  return members;
}

const SECOND = 10n ** 9n;

function fromText(text: string, format: unknown): CelInput {
  if (format === "byte") return fromBase64(text);
  if (format === "duration") return message("Duration", nanosOf(text));
  if (format !== "date" && format !== "date-time") return text;
  const fraction = /\.(\d+)/.exec(text)?.[1] ?? "";
  const milliseconds = Date.parse(text.replace(/\.\d+/, ""));
  if (Number.isNaN(milliseconds)) unsupported(`the time ${text}`);
  return { ...message("Timestamp", BigInt(fraction.padEnd(9, "0").slice(0, 9))), seconds: BigInt(milliseconds / 1000) };
}

const message = (type: string, nanos: bigint) => ({
  $typeName: `google.protobuf.${type}`,
  seconds: nanos / SECOND,
  nanos: Number(nanos % SECOND),
});

const UNITS: readonly [name: RegExp, nanos: bigint][] = [
  [/^(ns$|nano)/, 1n],
  [/^([uµμ]s$|micro)/, 1000n],
  [/^(ms$|milli)/, 1_000_000n],
  [/^(s$|sec)/, SECOND],
  [/^(m$|min)/, 60n * SECOND],
  [/^(hr?$|hour)/, 3600n * SECOND],
  [/^(d$|day)/, 86_400n * SECOND],
  [/^(wk?$|week)/, 604_800n * SECOND],
];

/** Go's own form, such as -1.5h; failing that, the server adds up each whole number that has a unit after it. */
function nanosOf(text: string): bigint {
  const isGo = /^[+-]?((\d+(\.\d*)?|\.\d+)([nuµμm]?s|m|h))+$/.test(text);
  let sum = 0n;
  for (const [, amount = "", unit = ""] of text.matchAll(isGo ? /([\d.]+)([^\d.]+)/g : /(\d+)\s*([A-Za-zµ]+)/g)) {
    const [whole, decimals = ""] = amount.split(".");
    const size = UNITS.find(([name]) => name.test(unit.toLowerCase()))?.[1] ?? 0n;
    sum += (BigInt(whole + decimals) * size) / 10n ** BigInt(decimals.length);
  }
  return isGo && text.startsWith("-") ? -sum : sum;
}
