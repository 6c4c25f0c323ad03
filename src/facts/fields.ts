import { shortDigest } from "../base/digest.js";
import type { Schema } from "../schema/types.js";
import { type Measurements, seenIn } from "./measurements.js";

/** As much of a field in one minor's spec as shows whether another spec has changed it. */
export interface FieldRecord {
  required: boolean;
  /** A digest of its description, for a field that holds strings and so may have an enum. */
  description: string | undefined;
}

/** By `group/version.Type`, and then by name. */
export type TypeRecords = ReadonlyMap<string, ReadonlyMap<string, FieldRecord>>;

export function describeField({ properties = {}, required = [] }: Schema, name: string): FieldRecord {
  const field = properties[name] ?? {};
  // A running server appends its enum to the description that the release's tag has.
  const [text = ""] = (field.description ?? "").split("\n\nPossible enum values:");
  const holdsStrings = (field.items ?? field).type === "string";
  return { required: required.includes(name), description: holdsStrings ? shortDigest(text).slice(0, 4) : undefined };
}

/** `image#1a2b`, or `name!#3c4d` if it is required. */
export function writeField(name: string, { required, description }: FieldRecord): string {
  return `${name}${required ? "!" : ""}${description ? `#${description}` : ""}`;
}

function readField(text: string): [name: string, record: FieldRecord] {
  const [marked = "", description] = text.split("#");
  return [marked.replace("!", ""), { required: marked.endsWith("!"), description }];
}

export function typesOf(measured: Measurements, minor: number | undefined): TypeRecords {
  return new Map([...seenIn(measured.fields, minor)].map(([type, fields]) => [type, new Map(fields.map(readField))]));
}
