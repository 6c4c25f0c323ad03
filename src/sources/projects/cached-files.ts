import { decodeText } from "../../base/text.js";
import type { Origin } from "../../indexes/indexes.js";
import type { DownloadCache } from "../../io/cache.js";
import type { SourceDocument } from "../../schema/types.js";
import type { Fetched } from "./upstreams.js";

// A version's files are cached in parts, since a family's 100 MB would stand in memory several times as one text.

const PART_BYTES = 4_000_000;

interface Part {
  projectOrigin?: Origin | undefined;
  texts: { origin: string; text: string }[];
  /** How many parts follow the first. Format 1 had only that one. */
  further?: number;
}

const partKey = (key: string, position: number): string => `project 2 ${key} ${position}`;

/** Undefined if a part is missing or damaged. */
export function readCachedFiles(cache: DownloadCache, key: string): Fetched | undefined {
  function readPart(name: string): Part | undefined {
    const body = cache.get(name)?.body;
    return body && JSON.parse(body.toString());
  }
  const first = readPart(partKey(key, 0)) ?? readPart(`project 1 ${key}`);
  const documents: SourceDocument[] = [];
  for (let position = 0; position <= (first?.further ?? 0); position++) {
    const part = position === 0 ? first : readPart(partKey(key, position));
    if (!part) return undefined;
    for (const { origin, text } of part.texts) documents.push({ origin, bytes: Buffer.from(text) });
  }
  return { projectOrigin: first?.projectOrigin, documents };
}

/** The first part is written last, so that a run that is killed leaves none that lacks the others. */
export function cacheFiles(cache: DownloadCache, key: string, { documents, projectOrigin }: Fetched): void {
  const parts = inParts(documents);
  for (const [position, files] of [...parts.entries()].reverse()) {
    const texts = files.map(({ origin, bytes }) => ({ origin, text: decodeText(bytes) }));
    const part: Part = position === 0 ? { projectOrigin, texts, further: parts.length - 1 } : { texts };
    cache.set(partKey(key, position), { body: Buffer.from(JSON.stringify(part)) });
  }
}

function inParts(documents: readonly SourceDocument[]): SourceDocument[][] {
  const parts: SourceDocument[][] = [[]];
  let size = 0;
  for (const document of documents) {
    if (size > PART_BYTES) {
      parts.push([]);
      size = 0;
    }
    parts.at(-1)?.push(document);
    size += document.bytes.length;
  }
  return parts;
}
