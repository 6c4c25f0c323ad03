import type { Chunk } from "./chunk.js";
import { faultAt, type YamlFailure } from "./faults.js";
import type { Locations } from "./locate.js";
import { Parser } from "./parser.js";
import { END, Scanner } from "./scanner.js";
import { type AliasBudget, type DuplicateKey, ValueBuilder } from "./values.js";

export interface ChunkContent {
  /** Null for a chunk with no document. */
  value: unknown;
  /** Where the value starts. */
  offset: number;
  duplicateKeys: DuplicateKey[];
  /** Text after the document, which kubectl drops in silence. */
  dropped?: YamlFailure;
}

const NO_DIRECTIVE = "kubectl takes no directive, such as %YAML";
const SEPARATOR = /---[ \t\v\f\u00a0]*(?:#[^\n]*)?\n/y;
const BYTE_ORDER_MARK = /\ufeff/y;
const ONLY_END_MARKERS = /(?:\.\.\.(?=\s)|\s|#[^\n]*\n)*/y;

export function readChunk(chunk: Chunk, budget: AliasBudget, locations?: Locations): ChunkContent {
  const scanner = new Scanner(chunk);
  const values = new ValueBuilder(chunk, budget, locations);
  const parser = new Parser(scanner, values);
  skipHead(scanner);
  const { offset } = scanner;
  const value = parser.blockNode(-1, false);
  // JSON may have tabs between its values.
  const dropped = chunk.isJson ? undefined : droppedText(scanner, parser);
  return { value, offset, duplicateKeys: values.duplicateKeys, dropped };
}

function skipHead(scanner: Scanner): void {
  if (scanner.chunk.isJson) scanner.take(/\s*/y);
  else if (scanner.text.startsWith("---") && !scanner.take(SEPARATOR))
    scanner.fail("kubectl allows only a comment after the --- that separates documents");
  // Files that are joined bring their marks along.
  scanner.take(BYTE_ORDER_MARK);
  scanner.lineStart = scanner.offset;
  if (scanner.nextToken() === "%") scanner.fail(NO_DIRECTIVE);
}

/** Go parses a chunk's first document and never looks at the rest. */
function droppedText(scanner: Scanner, parser: Parser): YamlFailure | undefined {
  const next = scanner.nextToken();
  if (next === ":" && !scanner.mayStartKey) parser.unexpected();
  if (next === "%") scanner.fail(NO_DIRECTIVE);
  const isMarked = scanner.isAtDocumentEnd();
  scanner.take(ONLY_END_MARKERS);
  if (scanner.peek() === END) return undefined;
  const cause = isMarked
    ? "what follows ..., so put --- before"
    : "what is outside the document above, so check the indentation of";
  return faultAt(scanner.chunk, scanner.offset, `kubectl silently drops ${cause} this line`);
}
