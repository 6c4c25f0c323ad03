import { isRecord } from "../base/json.js";
import { LIMITS } from "../base/limits.js";
import type { FieldPath } from "../base/path.js";
import { decodeText } from "../base/text.js";
import type { SourceDocument } from "../schema/types.js";
import type { Chunk, Position } from "./chunk.js";
import { YamlFailure } from "./faults.js";
import { Locations } from "./locate.js";
import { type ChunkContent, readChunk } from "./read-chunk.js";
import { splitChunks } from "./split.js";
import type { DuplicateKey } from "./values.js";

export type { DuplicateKey, Position };
export { YamlFailure };

/** One document of a file, or one item of a List. */
export interface YamlDocument {
  origin: string;
  /** Plain JSON, except that an integer beyond 2^53 is a bigint. */
  value: unknown;
  /** Where a field's key or a list's item is written; for one that is absent, its nearest parent. */
  locate(path: FieldPath): Position;
  duplicateKeys: DuplicateKey[];
}

/**
 * Reads YAML or JSON as kubectl does. Empty documents are left out, and Lists unpacked. `onDropped` hears of text
 * that kubectl drops in silence.
 */
export function readDocuments(
  { origin, bytes }: SourceDocument,
  onDropped?: (fault: YamlFailure) => void,
): YamlDocument[] {
  const budget = { left: LIMITS.aliasedValues };
  return [...splitChunks(origin, decodeText(bytes))].flatMap((chunk) => {
    const content = readChunk(chunk, budget);
    if (content.dropped) onDropped?.(content.dropped);
    return documentsOf(chunk, content);
  });
}

/** The same one by one, and on past a broken document. That gives its fault, and so does dropped text. */
export function* scanDocuments(origin: string, text: string): Generator<YamlDocument | YamlFailure> {
  const budget = { left: LIMITS.aliasedValues };
  for (const chunk of splitChunks(origin, text)) {
    try {
      const content = readChunk(chunk, budget);
      yield* documentsOf(chunk, content);
      if (content.dropped) yield content.dropped;
    } catch (error) {
      if (!(error instanceof YamlFailure)) throw error;
      yield error;
      if (error.endsFile) return;
    }
  }
}

/** "file:line", to name in a message. */
export const placeOf = (document: YamlDocument, path: FieldPath = []): string =>
  `${document.origin}:${document.locate(path).line}`;

function documentsOf(chunk: Chunk, { value, offset, duplicateKeys }: ChunkContent): YamlDocument[] {
  return value === null
    ? []
    : unpackList({ origin: chunk.origin, value, duplicateKeys, locate: locator(chunk, offset) });
}

/** Parses again to find a field, since few documents need that. */
function locator(chunk: Chunk, start: number): YamlDocument["locate"] {
  let locations: Locations | undefined;
  return (path) => {
    if (path.length === 0) return chunk.countTo(start);
    if (!locations) {
      locations = new Locations();
      readChunk(chunk, { left: LIMITS.aliasedValues }, locations);
    }
    return chunk.positionOf(locations.offsetOf(path) ?? start);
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
  const duplicates = new Map<unknown, DuplicateKey[]>();
  for (const { path, ...position } of list.duplicateKeys.filter(({ path }) => path[0] === "items")) {
    const ofItem = duplicates.get(path[1]) ?? [];
    ofItem.push({ path: path.slice(2), ...position });
    duplicates.set(path[1], ofItem);
  }
  return items.flatMap((item, index) =>
    unpackList({
      origin: list.origin,
      value: typed(item),
      locate: (path) => list.locate(["items", index, ...path]),
      duplicateKeys: duplicates.get(index) ?? [],
    }),
  );
}
