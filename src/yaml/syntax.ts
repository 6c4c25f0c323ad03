import { type Event, parseEvents, YAMLException } from "js-yaml";
import { Failure } from "../base/errors.js";

/** Both count from 1. */
export interface Position {
  line: number;
  column: number;
}

export class YamlFailure extends Failure {
  constructor(
    origin: string,
    readonly position: Position,
    readonly reason: string,
  ) {
    super(`${origin}:${position.line}:${position.column}`, reason);
  }
}

/** One document's text, and where in its file that starts. */
export interface Chunk {
  origin: string;
  text: string;
  firstLine: number;
}

/** A chunk's events. They point into `text`, which may be the chunk's with some white space added. */
export interface Syntax {
  text: string;
  events: Event[];
  positionOf(offset: number): Position;
  fail(offset: number, reason: string): never;
}

/** A schema at the limit of nesting takes two levels of YAML for each of its own. */
const MAX_DEPTH = 1000;
const PADDING = " ".repeat(200);
/** Each repair parses the chunk again; this many characters in all. */
const REPAIR_BUDGET = 200_000_000;

/** Cuts a file as kubectl does: at each `---` line, or after each value of a JSON stream. */
export function* splitChunks(origin: string, whole: string): Generator<Chunk> {
  // A carriage return ends a line even on its own.
  const text = whole.replace(/\r(?!\n)/g, "\n");
  let start = 0;
  let firstLine = 1;
  const cuts = /^\s*\{\s*"/.test(text) ? jsonStreamCuts(text) : [];
  for (const end of [...(cuts.length > 0 ? cuts : separatorCuts(text)), text.length]) {
    const chunk = text.slice(start, end);
    yield { origin, text: chunk, firstLine };
    if (end < text.length) firstLine += countLines(chunk);
    start = end;
  }
}

function separatorCuts(text: string): number[] {
  // Directives belong to the document that follows them.
  return [...text.matchAll(/^(?:%.*\r?\n)*---(?=\s|$)/gm)].map(({ index }) => index);
}

/** Where an object starts straight after the end of another. */
function jsonStreamCuts(text: string): number[] {
  if (!/\}\s*\{/.test(text)) return [];
  const cuts: number[] = [];
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"[^"\\\n]*(?:\\.[^"\\\n]*)*"|\{|\}(?:\s*(?=\{))?/g)) {
    if (token === "{") depth++;
    else if (token.startsWith("}") && --depth === 0 && text[index + token.length] === "{")
      cuts.push(index + token.length);
  }
  return cuts;
}

function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

export function parseChunk(chunk: Chunk): Syntax {
  let { text } = chunk;
  let firstFault: { syntax: Syntax; offset: number; reason: string } | undefined;
  for (let spent = 0; ; spent += text.length) {
    try {
      return syntaxOf(chunk, text, parseEvents(text, { maxDepth: MAX_DEPTH }));
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const offset = error.mark?.position ?? 0;
      firstFault ??= { syntax: syntaxOf(chunk, text, []), offset, reason: error.reason };
      const repaired = spent < REPAIR_BUDGET ? repair(text, offset, error.reason) : undefined;
      if (repaired === undefined) return failToParse(firstFault.syntax, firstFault.offset, firstFault.reason);
      text = repaired;
    }
  }
}

const DEFICIENT = "deficient indentation";

/** Go's parser lets a few things through that the YAML specification forbids. Spell them as it allows. */
function repair(text: string, offset: number, reason: string): string | undefined {
  const splice = (at: number, removed: number, added: string): string =>
    text.slice(0, at) + added + text.slice(at + removed);
  const lineStart = text.lastIndexOf("\n", offset - 1) + 1;
  // Within brackets or quotes, a line may be indented less than its key.
  if (reason === DEFICIENT) return text.startsWith(PADDING, lineStart) ? undefined : splice(lineStart, 0, PADDING);
  if (text[offset] === "#" && /["'\]},[{]/.test(text.charAt(offset - 1))) return splice(offset, 0, " ");
  if (reason === "unknown escape sequence" && text[offset] === "'") return splice(offset - 1, 1, "");
  return undefined;
}

function failToParse(syntax: Syntax, offset: number, reason: string): never {
  // A template's action rarely fails on its own line, so look for one anywhere that YAML would not take it as text.
  const action = /^[ \t]*(?:- +)?(?:[\w./-]+: +)?\{\{-? *[.$a-z/]/m.exec(syntax.text);
  const line = (at: number): number => syntax.positionOf(at).line;
  if (action && line(action.index) <= line(offset)) syntax.fail(action.index + action[0].indexOf("{{"), UNRENDERED);
  if (/^\s*<(!doctype|html)/i.test(syntax.text)) syntax.fail(0, "is an HTML page, not YAML");
  const pasted = /^```|^[ \t]*(?:- +)?(?:[\w./-]+:)?\u00a0/m.exec(syntax.text);
  if (pasted && line(pasted.index) <= line(offset)) {
    const what = pasted[0] === "```" ? "a Markdown code fence" : "a no-break space";
    syntax.fail(pasted.index, `is not valid YAML: this line has ${what}`);
  }
  const cause = reason === DEFICIENT ? "a bracket or quote above this line is not closed" : reason;
  return syntax.fail(offset, `is not valid YAML: ${cause}`);
}

export const UNRENDERED = "is a template that is not rendered; pipe it through helm template first";

function syntaxOf({ origin, firstLine }: Chunk, text: string, events: Event[]): Syntax {
  // Positions are mostly asked for near each other, so each search starts at the last line found.
  let [line, start] = [0, 0];
  function positionOf(offset: number): Position {
    for (; line > 0 && offset < start; line--) start = start < 2 ? 0 : text.lastIndexOf("\n", start - 2) + 1;
    for (let end = text.indexOf("\n", start); end >= 0 && end < offset; end = text.indexOf("\n", start)) {
      line++;
      start = end + 1;
    }
    const added = text.startsWith(PADDING, start) ? PADDING.length : 0;
    return { line: firstLine + line, column: Math.max(offset - start - added, 0) + 1 };
  }
  function fail(offset: number, reason: string): never {
    throw new YamlFailure(origin, positionOf(offset), reason);
  }
  return { text, events, positionOf, fail };
}
