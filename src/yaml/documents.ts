import { isRecord } from "../base/json.js";
import { decodeText } from "../base/text.js";
import type { SourceDocument } from "../model/types.js";
import { locateIn } from "./locate.js";
import { type Chunk, type Position, parseChunk, type Syntax, splitChunks, YamlFailure } from "./syntax.js";
import { buildValues, type DuplicateKey, type Path } from "./values.js";

export type { DuplicateKey, Path, Position };
export { YamlFailure };

/** One document of a file, or one item of a List. */
export interface YamlDocument {
  origin: string;
  /** Plain JSON, except that an integer beyond 2^53 is a bigint. */
  value: unknown;
  /** Where a field's key or a list's item is written; for one that is absent, its nearest parent. */
  locate(path: Path): Position;
  duplicateKeys: DuplicateKey[];
}

/** Reads YAML or JSON as kubectl does. Empty documents are left out, and Lists unpacked. */
export function readDocuments({ origin, bytes }: SourceDocument): YamlDocument[] {
  return [...splitChunks(origin, decodeText(bytes))].flatMap(readChunk).flatMap(unpackList);
}

/** The same one by one, and on past a broken document, which gives its fault. */
export function* scanDocuments(origin: string, text: string): Generator<YamlDocument | YamlFailure> {
  for (const chunk of splitChunks(origin, text)) {
    try {
      yield* readChunk(chunk).flatMap(unpackList);
    } catch (error) {
      if (!(error instanceof YamlFailure)) throw error;
      yield error;
    }
  }
}

/** "file:line", to name in a message. */
export const placeOf = (document: YamlDocument, path: Path = []): string =>
  `${document.origin}:${document.locate(path).line}`;

function readChunk(chunk: Chunk): YamlDocument[] {
  const syntax = parseChunk(chunk);
  return buildValues(syntax)
    .filter(({ value }) => value !== null)
    .map(({ value, duplicateKeys, event }) => ({
      origin: chunk.origin,
      value,
      duplicateKeys,
      locate: locator(chunk, event, locateIn(syntax, event, [])),
    }));
}

/** Parses again to find a field: events take many times the memory of their text, and few documents need them. */
function locator(chunk: Chunk, event: number, start: Position): YamlDocument["locate"] {
  let syntax: Syntax | undefined;
  return (path) => {
    if (path.length === 0) return start;
    syntax ??= parseChunk(chunk);
    return locateIn(syntax, event, path);
  };
}

function unpackList(list: YamlDocument): YamlDocument[] {
  const { apiVersion, kind, items } = isRecord(list.value) ? list.value : ({} as Record<string, unknown>);
  // What a template's loop over nothing renders.
  if (kind === "List" && items === null) return [];
  if (typeof kind !== "string" || !kind.endsWith("List") || !Array.isArray(items)) return [list];
  // The items of a typed list, as the server sends it, do not repeat their type.
  const typed = (item: unknown): unknown =>
    kind !== "List" && isRecord(item) && !item.kind && !item.apiVersion
      ? { ...item, apiVersion, kind: kind.slice(0, -"List".length) }
      : item;
  return items.flatMap((item, index) =>
    unpackList({
      origin: list.origin,
      value: typed(item),
      locate: (path) => list.locate(["items", index, ...path]),
      duplicateKeys: list.duplicateKeys
        .filter(({ path }) => path[0] === "items" && path[1] === index)
        .map((duplicate) => ({ ...duplicate, path: duplicate.path.slice(2) })),
    }),
  );
}
