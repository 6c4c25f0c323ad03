import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments, visit } from "yaml";
import { at, Failure } from "../base/errors.js";
import type { FieldPath } from "../base/path.js";
import { decodeText } from "../base/text.js";
import type { DuplicateKey, Position, YamlDocument } from "../yaml/documents.js";
import { readLocalDocument } from "./local-file.js";

/** To YAML, a leading > or * is syntax, and its own complaint would not say so. */
const BARE_RANGE = /^[^#"']*?[-:[,]\s*(>=?\s*v?\d[^#,\]]*|\*)\s*([#,\]]|$)/;

/**
 * A settings file is no manifest, so it is read as YAML 1.2 and not as kubectl would. That is how an editor reads it
 * against its schema: a cluster named `no` is a name.
 */
export function readSettingsFile(file: string): YamlDocument[] {
  const text = decodeText(readLocalDocument(file).bytes).replace(/\r\n?/g, "\n");
  const lineCounter = new LineCounter();
  const positionOf = (offset: number): Position => {
    const { line, col } = lineCounter.linePos(offset);
    return { line, column: col };
  };

  return parseAllDocuments(text, { lineCounter, prettyErrors: false, uniqueKeys: false, logLevel: "error" })
    .map((document): YamlDocument => {
      const [error] = document.errors;
      if (error) throw bareRange(file, text) ?? new Failure(`${file}:${positionOf(error.pos[0]).line}`, error.message);
      return {
        origin: file,
        value: at(file, () => document.toJS()),
        locate: (path) => positionOf(offsetOf(document.contents, path)),
        duplicateKeys: repeatedKeys(document, positionOf),
      };
    })
    .filter(({ value }) => value !== null);
}

function bareRange(file: string, text: string): Failure | undefined {
  for (const [position, line] of text.split("\n").entries()) {
    const range = BARE_RANGE.exec(line)?.[1];
    if (range) return new Failure(`${file}:${position + 1}`, `a range needs quotes: write "${range.trim()}"`);
  }
  return undefined;
}

const startOf = (node: unknown): number | undefined => (isNode(node) ? node.range?.[0] : undefined);

/** Where a key or an item is written; for one that is absent, its nearest parent. */
function offsetOf(root: unknown, path: FieldPath): number {
  let [node, offset] = [root, startOf(root) ?? 0];
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => String(key) === String(step)) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    offset = startOf(pair?.key ?? node) ?? offset;
  }
  return offset;
}

function repeatedKeys(document: Document, positionOf: (offset: number) => Position): DuplicateKey[] {
  const repeated: DuplicateKey[] = [];
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<string>();
      for (const { key } of items) {
        if (isScalar(key) && seen.has(String(key)))
          repeated.push({ path: [String(key)], ...positionOf(startOf(key) ?? 0) });
        seen.add(String(key));
      }
    },
  });
  return repeated;
}
