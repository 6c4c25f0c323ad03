import type { Chunk } from "./chunk.js";
import { syntaxFault } from "./faults.js";

const codeOf = (character: string): number => character.charCodeAt(0);

/** Stands after the last line. YAML allows it nowhere else. */
export const END = 0;
export const TAB = codeOf("\t");
export const NEWLINE = codeOf("\n");
export const SPACE = codeOf(" ");
export const HASH = codeOf("#");
export const COLON = codeOf(":");

/** Only white space and the end are this low, since control characters are refused beforehand. */
export const isSpace = (code: number): boolean => code <= SPACE;

/** A control character, or one of the three that also end a line in YAML 1.1. */
const UNUSUAL = /[^\t\n -~\u00a0-\u2027\u202a-\ufffd]/;
const CONTROL = /[^\t\n -~\u0085\u00a0-\ufffd]/;
const OTHER_BREAKS = /[\u0085\u2028\u2029]/g;

/** A place in a document's text, and the white space and comments between its tokens. */
export class Scanner {
  /** Every line ends in a newline, and END follows the last. */
  readonly text: string;
  offset = 0;
  lineStart = 0;
  /** How many brackets are open. Within them, indentation means nothing. */
  flowDepth = 0;
  /** Whether a key or a `- ` may start here: first on its line, or after another `- `. */
  mayStartKey = true;

  constructor(readonly chunk: Chunk) {
    const isUnusual = !chunk.isJson && UNUSUAL.test(chunk.text);
    if (isUnusual) this.refuseControlCharacters();
    const text = isUnusual ? chunk.text.replace(OTHER_BREAKS, "\n") : chunk.text;
    // Joined, since a concatenation would stay a rope, which is slower to index.
    this.text = [text, text.endsWith("\n") ? "\0" : "\n\0"].join("");
  }

  get column(): number {
    return this.offset - this.lineStart;
  }

  peek(): number {
    return this.text.charCodeAt(this.offset);
  }

  character(): string {
    return this.text[this.offset] as string;
  }

  fail(reason: string, offset = this.offset): never {
    throw syntaxFault(this.chunk, Math.min(offset, this.chunk.text.length), reason);
  }

  /** Whether `indicator` stands here, with white space after it. */
  isAt(indicator: string): boolean {
    return this.text[this.offset] === indicator && isSpace(this.text.charCodeAt(this.offset + 1));
  }

  step(mayStartKey: boolean): void {
    this.offset++;
    this.mayStartKey = mayStartKey;
  }

  /** Steps over a line break and returns it. The Unicode line and paragraph separators stay themselves. */
  lineBreak(): string {
    const written = this.chunk.text[this.offset];
    this.lineStart = ++this.offset;
    return written === "\u2028" || written === "\u2029" ? written : "\n";
  }

  skipBlanks(): void {
    while (this.peek() === SPACE || this.peek() === TAB) this.offset++;
  }

  skipToLineEnd(): void {
    this.offset = this.text.indexOf("\n", this.offset);
  }

  /** Moves to the next token and returns its first character. Go skips no tab where a key could start. */
  nextToken(): string {
    const { text } = this;
    for (let at = this.offset; ; at++) {
      const code = text.charCodeAt(at);
      if (code === SPACE) continue;
      if (code === NEWLINE) {
        this.lineStart = at + 1;
        this.mayStartKey = true;
      } else if (code === HASH) at = text.indexOf("\n", at) - 1;
      else if (code !== TAB) {
        this.offset = at;
        return text[at] as string;
      } else if (this.mayStartKey && this.flowDepth === 0) this.fail("a tab cannot indent a line; use spaces", at);
    }
  }

  /** Moves to the next token and returns its column, which is -1 at the document's end. */
  nextColumn(): number {
    const isDirective = this.nextToken() === "%" && this.column === 0;
    return isDirective || this.isAtDocumentEnd() ? -1 : this.column;
  }

  isAtDocumentEnd(): boolean {
    const { text, offset } = this;
    if (offset !== this.lineStart) return false;
    const isMarker = text.startsWith("...", offset) || text.startsWith("---", offset);
    return isMarker ? isSpace(text.charCodeAt(offset + 3)) : this.peek() === END;
  }

  /** Steps over `pattern`, which is sticky, and returns what it matched. */
  take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.offset;
    const match = pattern.exec(this.text);
    if (match) this.offset = pattern.lastIndex;
    return match;
  }

  private refuseControlCharacters(): void {
    const control = CONTROL.exec(this.chunk.text);
    if (!control) return;
    const digits = codeOf(control[0]).toString(16).toUpperCase().padStart(4, "0");
    this.fail(`the control character U+${digits} is not allowed`, control.index);
  }
}
