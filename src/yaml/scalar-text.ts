import { COLON, END, HASH, isSpace, NEWLINE, type Scanner, SPACE, TAB } from "./scanner.js";

// The text of each style of scalar. `indent` is the column of the block mapping or sequence around it.

/** Go also ends a plain scalar at a `?` within brackets, which the specification does not. */
const ENDS_IN_FLOW = new Set([..."?,[]{}"].map((character) => character.charCodeAt(0)));

/** Where the part of a plain scalar that starts at `start` ends on its line, without trailing blanks. */
export function endOfPlain(text: string, start: number, isInFlow: boolean): number {
  let end = start;
  for (let at = start; ; at++) {
    const code = text.charCodeAt(at);
    if (code === SPACE || code === TAB) {
      if (text.charCodeAt(at + 1) === HASH) return end;
      continue;
    }
    if (code < SPACE || (code === COLON && isSpace(text.charCodeAt(at + 1)))) return end;
    if (isInFlow && ENDS_IN_FLOW.has(code)) return end;
    end = at + 1;
  }
}

const LONGEST_WORD = 100;
const isLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122;

/** The usual key, which needs none of the care that others do: it starts with a letter, has no blank, and ends at ": ". */
export function wordBeforeColon(text: string, start: number): string | undefined {
  if (!isLetter(text.charCodeAt(start))) return undefined;
  for (let at = start + 1; at < start + LONGEST_WORD; at++) {
    const code = text.charCodeAt(at);
    if (code === COLON) return isSpace(text.charCodeAt(at + 1)) ? text.slice(start, at) : undefined;
    if (isSpace(code)) return undefined;
  }
  return undefined;
}

/** One line break is a space, and of several the first is dropped. */
function fold(breaks: string): string {
  if (breaks === "\n") return " ";
  return breaks.startsWith("\n") ? breaks.slice(1) : breaks;
}

/** Steps over line breaks and the blanks after them, and returns the breaks. */
function lineBreaks(scanner: Scanner, indent: number): string {
  let breaks = "";
  for (;;) {
    const code = scanner.peek();
    if (code === NEWLINE) breaks += scanner.lineBreak();
    else if (code === TAB && scanner.column <= indent) scanner.fail("a tab cannot indent a line; use spaces");
    else if (code === SPACE || code === TAB) scanner.offset++;
    else return breaks;
  }
}

export function plainText(scanner: Scanner, indent: number): string {
  const isInFlow = scanner.flowDepth > 0;
  let value = "";
  let breaks = "";
  for (;;) {
    const start = scanner.offset;
    const end = endOfPlain(scanner.text, start, isInFlow);
    if (end === start) return value;
    const line = scanner.text.slice(start, end);
    value = breaks === "" ? line : value + fold(breaks) + line;
    scanner.offset = end;
    scanner.skipBlanks();
    scanner.mayStartKey = scanner.peek() === NEWLINE;
    if (!scanner.mayStartKey) return value;

    breaks = lineBreaks(scanner, indent);
    const isOutside = !isInFlow && scanner.column <= indent;
    if (isOutside || scanner.peek() === HASH || scanner.isAtDocumentEnd()) return value;
  }
}

/** Unlike the specification, Go lets the lines of a quoted scalar start in any column. */
export function quotedText(scanner: Scanner): string {
  const { text, offset: opening } = scanner;
  const quote = scanner.character();
  let value = "";
  scanner.step(false);
  for (;;) {
    const start = scanner.offset;
    const stop = endOfQuotedRun(text, start, quote);
    scanner.offset = stop;
    if (text[stop] === "\n") {
      value += text.slice(start, beforeBlanks(text, start, stop)) + fold(lineBreaks(scanner, -1));
    } else if (text[stop] === "\\") {
      value += text.slice(start, stop) + escaped(scanner);
    } else if (quote === "'" && text[stop + 1] === quote) {
      value += text.slice(start, stop + 1);
      scanner.offset += 2;
    } else {
      scanner.offset++;
      return value + text.slice(start, stop);
    }
    if (scanner.isAtDocumentEnd()) scanner.fail("this quote is not closed", opening);
  }
}

const BACKSLASH = "\\".charCodeAt(0);

function endOfQuotedRun(text: string, start: number, quote: string): number {
  const closing = quote.charCodeAt(0);
  const escapes = quote === '"';
  for (let at = start; ; at++) {
    const code = text.charCodeAt(at);
    if (code === closing || code === NEWLINE || (escapes && code === BACKSLASH)) return at;
  }
}

function beforeBlanks(text: string, start: number, end: number): number {
  let at = end;
  while (at > start && isSpace(text.charCodeAt(at - 1))) at--;
  return at;
}

/** Go has `\'`, and lacks `\/`. */
const ESCAPES = new Map(
  Object.entries({
    ...{ 0: "\0", a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r", e: "\x1b" },
    ...{ N: "\u0085", _: "\u00a0", L: "\u2028", P: "\u2029" },
    ...{ "\t": "\t", " ": " ", '"': '"', "'": "'", "\\": "\\" },
  }),
);
const CODE_POINT = /x([0-9A-Fa-f]{2})|u([0-9A-Fa-f]{4})|U([0-9A-Fa-f]{8})/y;

function escaped(scanner: Scanner): string {
  const backslash = scanner.offset++;
  const letter = scanner.character();
  if (letter === "\n") return lineBreaks(scanner, -1).slice(1);

  const { isJson } = scanner.chunk;
  const named = isJson && letter === "/" ? letter : ESCAPES.get(letter);
  if (named !== undefined) {
    scanner.offset++;
    return named;
  }
  const digits = scanner.take(CODE_POINT)?.[0].slice(1);
  if (digits === undefined) scanner.fail(`\\${letter} is no escape; write \\\\ or use single quotes`, backslash);
  const code = Number.parseInt(digits, 16);
  const isSurrogate = code >= 0xd800 && code <= 0xdfff;
  if (code > 0x10ffff || (isSurrogate && !isJson)) scanner.fail("this escape names no character", backslash);
  return String.fromCodePoint(code);
}

const BLOCK_HEADER = /([|>])(?:([+-])([1-9])?|([1-9])([+-])?)?[ \t]*(?:#[^\n]*)?(?=\n)/y;

export function blockText(scanner: Scanner, indent: number): string {
  const header = scanner.take(BLOCK_HEADER) ?? scanner.fail("the text of a block starts on the line after its | or >");
  const isFolded = header[1] === ">";
  const chomping = header[2] ?? header[5];
  const stated = header[3] ?? header[4];
  scanner.lineBreak();
  scanner.mayStartKey = true;
  const margin = stated ? Math.max(indent, 0) + Number(stated) : detectMargin(scanner, indent);

  let value = "";
  let lastBreak = "";
  let wasIndented = false;
  let emptyLines = skipEmptyLines(scanner, margin);
  while (scanner.column === margin && scanner.peek() !== END) {
    const start = scanner.offset;
    const isIndented = isSpace(scanner.peek());
    const breaks = lastBreak + emptyLines;
    const folds = isFolded && lastBreak !== "" && !wasIndented && !isIndented;
    scanner.skipToLineEnd();
    value += (folds ? fold(breaks) : breaks) + scanner.text.slice(start, scanner.offset);
    wasIndented = isIndented;
    lastBreak = scanner.lineBreak();
    emptyLines = skipEmptyLines(scanner, margin);
  }
  if (chomping === "-") return value;
  return chomping === "+" ? value + lastBreak + emptyLines : value + lastBreak;
}

/** The deepest indentation up to the first line of text, which may itself be empty. */
function detectMargin(scanner: Scanner, indent: number): number {
  const { text } = scanner;
  let margin = Math.max(indent + 1, 1);
  for (let at = scanner.offset, column = 0; ; at++) {
    const code = text.charCodeAt(at);
    if (code === SPACE) margin = Math.max(margin, ++column);
    else if (code === NEWLINE) column = 0;
    else if (code === TAB) scanner.fail("a block's first line cannot start with a tab", at);
    else return margin;
  }
}

/** Stops at the margin of the next line that is not empty, or where that line's text starts. Returns the breaks. */
function skipEmptyLines(scanner: Scanner, margin: number): string {
  const { text } = scanner;
  let breaks = "";
  for (;;) {
    const limit = scanner.lineStart + margin;
    let at = scanner.offset;
    while (at < limit && text.charCodeAt(at) === SPACE) at++;
    scanner.offset = at;
    if (at < limit && scanner.peek() === TAB) scanner.fail("a tab cannot indent a line; use spaces");
    if (scanner.peek() !== NEWLINE) return breaks;
    breaks += scanner.lineBreak();
  }
}
