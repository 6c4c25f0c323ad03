import { stringifyJson } from "../json.js";
import type { Schema } from "../model/types.js";
import { SUBSCHEMA_KEYWORDS } from "../model/walk.js";

/**
 * JSON text as a tree of encoded pieces. A type that many kinds inline is encoded once, and a file's size is
 * known before its bytes are gathered.
 */
export interface Fragment {
  size: number;
  parts: (Buffer | Fragment)[];
}

/** Text below this length is copied into its parent, which keeps the tree shallow. */
const SHORT_TEXT = 400;

export function joinFragments(pieces: readonly (string | Fragment)[]): Fragment {
  const fragment: Fragment = { size: 0, parts: [] };
  let text = "";
  const flush = (): void => {
    const bytes = Buffer.from(text);
    fragment.parts.push(bytes);
    fragment.size += bytes.length;
    text = "";
  };
  for (const piece of pieces) {
    if (typeof piece === "string") {
      text += piece;
      continue;
    }
    if (text) flush();
    fragment.parts.push(piece);
    fragment.size += piece.size;
  }
  if (text) flush();
  return fragment;
}

export function bytesOf(fragment: Fragment): Buffer {
  const bytes = Buffer.allocUnsafe(fragment.size);
  let offset = 0;
  const copy = ({ parts }: Fragment): void => {
    for (const part of parts) {
      if (part instanceof Uint8Array) {
        bytes.set(part, offset);
        offset += part.length;
      } else copy(part);
    }
  };
  copy(fragment);
  return bytes;
}

/** Returns a function that writes a schema file as minified JSON, reusing what earlier files share with it. */
export function schemaEncoder(): (schema: Schema) => Fragment {
  const encoded = new Map<object, string | Fragment>();

  function writeSchema(schema: Schema, out: (string | Fragment)[]): void {
    if (!hasSubschemas(schema)) {
      out.push(stringifyJson(schema));
      return;
    }
    let separator = "{";
    for (const [keyword, value] of Object.entries(schema)) {
      if (value === undefined) continue;
      const shape = keyword === "definitions" ? "map" : SUBSCHEMA_KEYWORDS.get(keyword);
      out.push(`${separator}${JSON.stringify(keyword)}:`);
      out.push(shape && typeof value === "object" ? encodeOnce(value, shape) : stringifyJson(value));
      separator = ",";
    }
    out.push("}");
  }

  function encodeOnce(value: object, shape: "one" | "list" | "map"): string | Fragment {
    let result = encoded.get(value);
    if (result === undefined) {
      const out: (string | Fragment)[] = [];
      if (shape === "one") writeSchema(value as Schema, out);
      else writeMembers(value, shape === "map", out);
      const isShort =
        out.every((piece) => typeof piece === "string") &&
        out.reduce((sum, piece) => sum + piece.length, 0) < SHORT_TEXT;
      result = isShort ? out.join("") : joinFragments(out);
      encoded.set(value, result);
    }
    return result;
  }

  function writeMembers(members: object, named: boolean, out: (string | Fragment)[]): void {
    out.push(named ? "{" : "[");
    let separator = "";
    for (const [key, member] of Object.entries(members)) {
      out.push(named ? `${separator}${JSON.stringify(key)}:` : separator);
      writeSchema(member, out);
      separator = ",";
    }
    out.push(named ? "}" : "]");
  }

  return (schema) => joinFragments([encodeOnce(schema, "one")]);
}

function hasSubschemas(schema: Schema): boolean {
  for (const keyword in schema) if (SUBSCHEMA_KEYWORDS.has(keyword)) return true;
  return false;
}
