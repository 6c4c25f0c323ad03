import { Chunk, type Position } from "./chunk.js";

/** Cuts a file as kubectl does, before it parses anything: after each value of a JSON stream, or at each `---` line. */
export function* splitChunks(origin: string, whole: string): Generator<Chunk> {
  // A carriage return ends a line even on its own.
  const text = whole.includes("\r") ? whole.replace(/\r\n?/g, "\n") : whole;
  let offset = 0;
  let last: Chunk | undefined;
  const cut = (end: number, isJson = false): Chunk => {
    const start: Position = last?.countTo(last.text.length) ?? { line: 1, column: 1 };
    last = new Chunk(origin, text.slice(offset, end), start, isJson);
    offset = end;
    return last;
  };

  // What follows the JSON, or only looks like JSON, is read as YAML.
  for (let end = endOfJsonObject(text, 0); end > 0; end = endOfJsonObject(text, end)) yield cut(end, true);
  for (let at = text.indexOf("\n---", offset); at >= 0; at = text.indexOf("\n---", at + 1)) yield cut(at + 1);
  yield cut(text.length);
}

const OPENING = /\s*\{/y;

/** The offset after the JSON object at `start`, or 0 if there is none. */
function endOfJsonObject(text: string, start: number): number {
  OPENING.lastIndex = start;
  if (!OPENING.test(text)) return 0;
  const end = closingBrace(text, OPENING.lastIndex) + 1;
  try {
    JSON.parse(text.slice(start, end));
    return end;
  } catch {
    return 0;
  }
}

function closingBrace(text: string, start: number): number {
  let depth = 1;
  let isInString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === "\\") at++;
    else if (character === '"') isInString = !isInString;
    else if (isInString) continue;
    else if (character === "{") depth++;
    else if (character === "}" && --depth === 0) return at;
  }
  return -1;
}
