import { blockText, endOfPlain, plainText, quotedText, wordBeforeColon } from "./scalar-text.js";
import { COLON, isSpace, type Scanner } from "./scanner.js";
import type { Properties, ValueBuilder } from "./values.js";

// kubectl reads YAML with go-yaml v2, which both takes what the specification forbids and refuses what it allows.
// So this parser follows that program; test/yaml/kubectl.real.test.ts compares the two.

/** Go looks no further than this for the colon of a key. */
const LONGEST_KEY = 1024;

const ANCHOR = /[&*]([\w-]+)(?=[ \t\n?:,\]}%@`])/y;
const URI_CHARACTER = "(?:[\\w;/?:@&=+$,.!~*'()[\\]-]|%[0-9A-Fa-f]{2})";
const TAG = new RegExp(`!(?:<${URI_CHARACTER}+>|${URI_CHARACTER}*)(?=[ \\t\\n])`, "y");
const PROPERTIES = /(?:[&!]\S*[ \t]+)*/y;
const QUOTED_KEY = /(?:"(?:[^"\\\n]|\\.){0,1024}"|'(?:[^'\n]|''){0,1024}')[ \t]*:[ \t\n]/y;

/** V8 leaves room for 17 items in a list that was pushed to, and most have one or two. */
const trimmed = (items: unknown[]): unknown[] => items.slice();

/** Parses one document. `indent` is always the column of the block mapping or sequence around the node. */
export class Parser {
  constructor(
    private readonly scanner: Scanner,
    private readonly values: ValueBuilder,
  ) {}

  /** A sequence may stand in the very column of a mapping's keys. */
  blockNode(indent: number, isInMapping: boolean, properties?: Properties): unknown {
    const { scanner, values } = this;
    const column = scanner.nextColumn();
    const first = scanner.character();
    const isEntry = scanner.isAt("-");
    const isBlockText = first === "|" || first === ">";
    const mayStandAtIndent = isBlockText || (isEntry && isInMapping);
    if (column < indent || (column === indent && !mayStandAtIndent)) return values.scalar("", true, properties);

    if (isEntry) return values.finish(this.blockSequence(column, column === indent), properties);
    if (scanner.mayStartKey && (scanner.isAt("?") || this.startsKey()))
      return values.finish(this.blockMapping(column), properties);
    if (isBlockText) return values.scalar(blockText(scanner, indent), false, properties);
    if (first === "&" || first === "!") return this.blockNode(indent, isInMapping, this.property(properties));
    return this.content(indent, properties);
  }

  private blockSequence(column: number, isAtKeys: boolean): unknown[] {
    const { scanner, values } = this;
    const items: unknown[] = [];
    do {
      if (!scanner.mayStartKey) scanner.fail('a "- " cannot follow on this line; quote the text or start a new line');
      scanner.step(true);
      const dash = scanner.offset - 1;
      values.enter(items.length, scanner.nextColumn() > column ? scanner.offset : dash);
      items.push(this.blockNode(column, false));
      values.leave();
    } while (scanner.nextColumn() === column && scanner.isAt("-"));
    if (scanner.nextColumn() >= column + Number(isAtKeys)) this.unexpected();
    return trimmed(items);
  }

  private blockMapping(column: number): Record<string, unknown> {
    const { scanner, values } = this;
    const mapping: Record<string, unknown> = {};
    let next: number;
    do {
      const start = scanner.offset;
      if (!scanner.mayStartKey) this.unexpected();
      const isExplicit = scanner.isAt("?");
      if (isExplicit) scanner.step(true);
      const key = isExplicit ? this.blockNode(column, true) : this.implicitKey(column);
      const hasValue = !isExplicit || (scanner.nextColumn() === column && scanner.isAt(":"));
      if (hasValue) scanner.step(isExplicit);
      const name = values.enterMember(mapping, key, start);
      values.leaveMember(mapping, name, hasValue ? this.blockNode(column, true) : null, start);
      next = scanner.nextColumn();
    } while (next === column);
    if (next > column) this.unexpected();
    return mapping;
  }

  /** Reads up to the key's colon. */
  private implicitKey(indent: number): unknown {
    const { scanner } = this;
    const { offset } = scanner;
    if (scanner.isAt("-")) this.unexpected();
    const word = wordBeforeColon(scanner.text, offset);
    if (word !== undefined) {
      scanner.offset += word.length;
      return this.values.scalar(word, true, undefined, offset);
    }
    const key = this.flowNode(indent);
    scanner.skipBlanks();
    if (!scanner.isAt(":") || !this.isKeyFrom(offset)) scanner.fail('this line needs a ": " after its key', offset);
    return key;
  }

  /** A key is on one line with its colon, and short. JSON has neither limit. */
  private isKeyFrom(start: number): boolean {
    const { offset, lineStart, chunk } = this.scanner;
    return chunk.isJson || (start >= lineStart && offset - start <= LONGEST_KEY);
  }

  /** Looks ahead for a colon. A key in brackets is not seen here, since it is refused in any case. */
  private startsKey(): boolean {
    const { scanner } = this;
    const { text } = scanner;
    let start = scanner.offset;
    if (text[start] === "&" || text[start] === "!") {
      PROPERTIES.lastIndex = start;
      PROPERTIES.test(text);
      start = PROPERTIES.lastIndex;
    }
    if (text[start] === '"' || text[start] === "'") {
      QUOTED_KEY.lastIndex = start;
      return QUOTED_KEY.test(text);
    }
    if ("[{|>#&!".includes(text[start] as string)) return false;
    let end = endOfPlain(text, start, false);
    while (text[end] === " " || text[end] === "\t") end++;
    return text.charCodeAt(end) === COLON;
  }

  /** A key, or any node within brackets. */
  private flowNode(indent: number): unknown {
    const { scanner } = this;
    let properties: Properties | undefined;
    for (let next = scanner.nextToken(); next === "&" || next === "!"; next = scanner.nextToken()) {
      properties = this.property(properties);
    }
    const isEmpty = properties && (scanner.flowDepth > 0 ? ",]}:".includes(scanner.character()) : scanner.isAt(":"));
    return isEmpty ? this.values.scalar("", true, properties) : this.content(indent, properties);
  }

  /** Adds an anchor or a tag to those before it. */
  private property(earlier: Properties | undefined): Properties {
    const { scanner } = this;
    const { offset } = scanner;
    const isTag = scanner.character() === "!";
    if (isTag ? earlier?.tag : earlier?.anchor) scanner.fail("a value can have only one anchor and one tag");
    scanner.mayStartKey = false;
    if (!isTag) return { offset, ...earlier, anchor: this.values.anchor(this.anchorName()) };

    const tag = scanner.take(TAG)?.[0];
    if (tag === undefined || /^![\w-]+!|^!!$/.test(tag))
      scanner.fail("a value that starts with ! needs quotes", offset);
    return { ...earlier, offset, tag };
  }

  private anchorName(): string {
    const { scanner } = this;
    const reason = `a value that starts with ${scanner.character()} needs quotes; an anchor's name has only letters, digits, - and _`;
    return scanner.take(ANCHOR)?.[1] ?? scanner.fail(reason);
  }

  private content(indent: number, properties: Properties | undefined): unknown {
    const { scanner, values } = this;
    const { offset } = scanner;
    const first = scanner.character();
    switch (first) {
      case '"':
      case "'":
        return values.scalar(quotedText(scanner), false, properties);
      case "[":
        return values.finish(this.flowSequence(indent), properties);
      case "{":
        return values.finish(this.flowMapping(indent), properties);
      case "*":
        if (properties) scanner.fail("an alias cannot have an anchor or a tag");
        scanner.mayStartKey = false;
        return values.alias(this.anchorName(), offset);
      default:
        if (!this.startsPlain(first)) scanner.fail(`a value that starts with ${first} needs quotes`);
        return values.scalar(plainText(scanner, indent), true, properties, offset);
    }
  }

  private startsPlain(first: string): boolean {
    const { text, offset, flowDepth } = this.scanner;
    const mayLead = first === "-" || ((first === "?" || first === ":") && flowDepth === 0);
    return mayLead ? !isSpace(text.charCodeAt(offset + 1)) : !"?:,]}|>%@`\0".includes(first);
  }

  private flowSequence(indent: number): unknown[] {
    const { scanner, values } = this;
    const items: unknown[] = [];
    this.flowEntries("]", (start, isExplicit) => {
      values.enter(items.length, start);
      const node = this.flowNode(indent);
      const isPair = (scanner.nextToken() === ":" && this.isKeyFrom(start)) || isExplicit;
      items.push(isPair ? this.flowMember({}, node, start, isExplicit, indent) : node);
      values.leave();
    });
    return trimmed(items);
  }

  private flowMapping(indent: number): Record<string, unknown> {
    const mapping: Record<string, unknown> = {};
    this.flowEntries("}", (start, isExplicit) => {
      this.flowMember(mapping, this.flowNode(indent), start, isExplicit, indent);
    });
    return mapping;
  }

  /** Reads the value after `key`, if it has one. */
  private flowMember(
    mapping: Record<string, unknown>,
    key: unknown,
    start: number,
    isExplicit: boolean,
    indent: number,
  ): unknown {
    const { scanner, values } = this;
    const hasColon = scanner.nextToken() === ":" && (isExplicit || this.isKeyFrom(start));
    if (hasColon) scanner.step(false);
    const hasValue = hasColon && !",]}".includes(scanner.nextToken()) && !scanner.isAtDocumentEnd();
    const name = values.enterMember(mapping, key, start);
    values.leaveMember(mapping, name, hasValue ? this.flowNode(indent) : null, start);
    return mapping;
  }

  private flowEntries(closing: string, readEntry: (start: number, isExplicit: boolean) => void): void {
    const { scanner, values } = this;
    const opening = scanner.offset;
    values.checkDepth(++scanner.flowDepth, opening);
    scanner.step(false);
    while (scanner.nextToken() !== closing) {
      if (scanner.isAtDocumentEnd()) scanner.fail("this bracket is not closed", opening);
      const start = scanner.offset;
      const isExplicit = scanner.character() === "?";
      if (isExplicit) scanner.step(false);
      readEntry(start, isExplicit);
      const next = scanner.nextToken();
      if (next === ",") scanner.step(false);
      else if (next !== closing) this.unclosed(next, opening);
    }
    scanner.flowDepth--;
    scanner.step(false);
  }

  private unclosed(next: string, opening: number): never {
    const { scanner } = this;
    const isSameLine = opening >= scanner.lineStart;
    if (next === "?" || (isSameLine && next !== "\0"))
      scanner.fail(`within brackets, a comma is missing or a value with ${next} in it needs quotes`);
    return scanner.fail("this bracket is not closed, or a comma is missing within it", opening);
  }

  unexpected(): never {
    const { scanner } = this;
    if (scanner.mayStartKey) scanner.fail("this line is indented unlike those before it");
    if (scanner.isAt(":")) scanner.fail('this ": " follows a value; check the indentation, or put the value in quotes');
    return scanner.fail("more follows a value that has ended; put all of it in quotes");
  }
}
