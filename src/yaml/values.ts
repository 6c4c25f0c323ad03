import { EVENT_ID, type Event, getScalarValue, SCALAR_STYLE, type ScalarEvent } from "js-yaml";
import { isRecord } from "../base/json.js";
import { decodeText, fromBase64 } from "../base/text.js";
import { resolvePlainScalar, type Scalar } from "./scalars.js";
import { type Position, type Syntax, UNRENDERED } from "./syntax.js";

export type Path = readonly (string | number)[];

/** A key that its mapping has already. `path` ends with the key; the last value is the one kept. */
export interface DuplicateKey extends Position {
  path: Path;
}

export interface Built {
  value: unknown;
  duplicateKeys: DuplicateKey[];
  /** The position of its first event. */
  event: number;
}

/** What the aliases of one document may expand to, in values. Go's parser gives up at about the same size. */
const ALIAS_BUDGET = 1_000_000;
const CHARACTERS_PER_VALUE = 50;

/** The JSON values that kubectl would send for a chunk's documents. */
export function buildValues(syntax: Syntax): Built[] {
  const builder = new ValueBuilder(syntax);
  const documents: Built[] = [];
  while (builder.hasMore()) documents.push(builder.document());
  return documents;
}

export function offsetOf(event: Event | undefined): number {
  if (event?.type === EVENT_ID.MAPPING || event?.type === EVENT_ID.SEQUENCE) return event.start;
  if (event?.type === EVENT_ID.ALIAS) return event.anchorStart - 1;
  if (event?.type !== EVENT_ID.SCALAR) return -1;
  const isQuoted = event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED;
  return event.valueStart - Number(isQuoted);
}

export function scalarOf({ text }: Syntax, event: ScalarEvent): Scalar {
  const source = getScalarValue(text, event);
  if (event.tagStart < 0) return event.style === SCALAR_STYLE.PLAIN ? resolvePlainScalar(source) : source;
  const tag = text.slice(event.tagStart, event.tagEnd);
  if (tag === "!!binary") return decodeText(fromBase64(source));
  return /^!!(int|float|bool|null)$/.test(tag) ? resolvePlainScalar(source) : source;
}

class ValueBuilder {
  private next = 0;
  private size = 0;
  private aliased = 0;
  private duplicateKeys: DuplicateKey[] = [];
  private readonly path: (string | number)[] = [];
  private readonly anchors = new Map<string, { value: unknown; size: number }>();

  constructor(private readonly syntax: Syntax) {}

  hasMore(): boolean {
    return this.next < this.syntax.events.length;
  }

  document(): Built {
    const event = ++this.next;
    this.duplicateKeys = [];
    const value = this.node();
    this.next++;
    return { value, duplicateKeys: this.duplicateKeys, event };
  }

  private node(): unknown {
    const event = this.syntax.events[this.next++];
    if (!event || event.type === EVENT_ID.DOCUMENT || event.type === EVENT_ID.POP) return null;
    const anchor = event.anchorStart < 0 ? undefined : this.syntax.text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return this.alias(anchor ?? "", offsetOf(event));
    const sizeBefore = this.size++;
    let value: unknown;
    if (event.type === EVENT_ID.SCALAR) value = this.scalar(event);
    else value = event.type === EVENT_ID.MAPPING ? this.mapping() : this.sequence();
    if (anchor !== undefined) this.anchors.set(anchor, { value, size: this.size - sizeBefore });
    return value;
  }

  private alias(name: string, offset: number): unknown {
    const target = this.anchors.get(name) ?? this.syntax.fail(offset, `the alias *${name} has no anchor before it`);
    this.size += target.size;
    this.aliased += target.size;
    if (this.aliased > ALIAS_BUDGET)
      this.syntax.fail(offset, `its aliases expand to more than ${ALIAS_BUDGET.toLocaleString("en")} values`);
    return structuredClone(target.value);
  }

  private scalar(event: ScalarEvent): Scalar {
    const value = scalarOf(this.syntax, event);
    if (typeof value === "string") this.size += value.length / CHARACTERS_PER_VALUE;
    else if (typeof value === "number" && !Number.isFinite(value))
      this.syntax.fail(event.valueStart, `JSON has no number ${value}; quote it if it is text`);
    return value;
  }

  /** Steps over the end of a collection, if that is next. */
  private ends(): boolean {
    const isEnd = this.syntax.events[this.next]?.type === EVENT_ID.POP;
    if (isEnd) this.next++;
    return isEnd;
  }

  private below(step: string | number): unknown {
    this.path.push(step);
    const value = this.node();
    this.path.pop();
    return value;
  }

  private sequence(): unknown[] {
    const items: unknown[] = [];
    while (!this.ends()) items.push(this.below(items.length));
    return items;
  }

  private mapping(): Record<string, unknown> {
    const record: Record<string, unknown> = {};
    let merged: Set<string> | undefined;
    while (!this.ends()) {
      const offset = offsetOf(this.syntax.events[this.next]);
      const key = this.key(offset);
      if (key === "<<" && this.syntax.text[offset] === "<") {
        merged ??= new Set();
        this.merge(record, merged, offset);
        continue;
      }
      if (Object.hasOwn(record, key) && !merged?.delete(key))
        this.duplicateKeys.push({ path: [...this.path, key], ...this.syntax.positionOf(offset) });
      setMember(record, key, this.below(key));
    }
    return record;
  }

  private key(offset: number): string {
    const key = this.node();
    if (typeof key !== "object") return String(key);
    const isAction = this.syntax.text.startsWith("{{", offset - 1);
    return isAction
      ? this.syntax.fail(offset - 1, UNRENDERED)
      : this.syntax.fail(offset, "a key must be a string, a number or a boolean");
  }

  /** As in Go, and against the specification, a merge also replaces the keys written before it. */
  private merge(record: Record<string, unknown>, merged: Set<string>, offset: number): void {
    for (const source of [this.node()].flat().reverse()) {
      if (!isRecord(source)) this.syntax.fail(offset, "<< must be given a mapping, or a list of mappings");
      for (const [key, value] of Object.entries(source)) {
        if (!Object.hasOwn(record, key)) merged.add(key);
        setMember(record, key, value);
      }
    }
  }
}

function setMember(record: Record<string, unknown>, key: string, value: unknown): void {
  if (key !== "__proto__") record[key] = value;
  else Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
}
