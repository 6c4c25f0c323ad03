import { decodeText, parseJson } from "../base/json.js";
import type { SourceDocument } from "../model/types.js";
import { parseChunk } from "./syntax.js";
import { buildValues } from "./values.js";

/** Parses JSON with every integer exact. Only a text that may have a large one takes the slow way. */
export function parseExactJson({ origin, bytes }: SourceDocument): unknown {
  const value = parseJson(bytes, origin);
  const text = decodeText(bytes);
  if (!/[:,[]\s*-?\d{16}/.test(text)) return value;
  return buildValues(parseChunk({ origin, text, firstLine: 1 }))[0]?.value;
}
