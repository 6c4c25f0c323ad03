import { isRecord, mapValues } from "../base/json.js";
import { LIMITS } from "../base/limits.js";
import type { FieldPath } from "../base/path.js";
import type { Chunk, Position } from "./chunk.js";
import { faultAt, syntaxFault } from "./faults.js";
import type { Locations } from "./locate.js";
import { resolvePlainScalar, resolveTaggedScalar } from "./scalars.js";

/** A key that its mapping has already. `path` ends with the key; the last value is the one kept. */
export interface DuplicateKey extends Position {
  path: FieldPath;
}

interface Anchor {
  /** Undefined until its node has ended. */
  value?: unknown;
}

/** A node's anchor and tag. */
export interface Properties {
  offset: number;
  anchor?: Anchor;
  tag?: string;
}

/** How many more values the aliases of a file may expand to. */
export interface AliasBudget {
  left: number;
}

/** A long string counts as several values. */
const CHARACTERS_PER_VALUE = 50;

/** Stands for the key `<<` without quotes, or with the tag that yq writes before it. */
const MERGE = "\0<<";
const MERGE_KEY = /^(&\S+\s+)?(<|!!merge\s|!<tag:yaml\.org,2002:merge>)/;

/** Makes the JSON values that kubectl would send of what the parser finds. */
export class ValueBuilder {
  readonly duplicateKeys: DuplicateKey[] = [];
  private readonly path: (string | number)[] = [];
  private anchors?: Map<string, Anchor>;
  /** The keys that a mapping has from a merge, and may still write itself. */
  private merged?: WeakMap<object, Set<string>>;

  constructor(
    private readonly chunk: Chunk,
    private readonly budget: AliasBudget,
    private readonly locations?: Locations,
  ) {}

  scalar(text: string, isPlain: boolean, properties: Properties | undefined, offset = 0): unknown {
    const tag = properties?.tag;
    const untagged = isPlain && !tag ? resolvePlainScalar(text) : text;
    const value = tag ? resolveTaggedScalar(text, tag) : untagged;
    if (value === undefined) this.fail(properties?.offset ?? offset, "this value is not what its tag says");
    if (typeof value === "number" && !Number.isFinite(value))
      this.fail(properties?.offset ?? offset, `JSON has no number ${value}; quote it if it is text`);
    return this.finish(value, properties);
  }

  finish<T>(value: T, properties: Properties | undefined): T {
    if (properties?.anchor) properties.anchor.value = value;
    return value;
  }

  anchor(name: string): Anchor {
    const anchor: Anchor = {};
    this.anchors ??= new Map();
    this.anchors.set(name, anchor);
    return anchor;
  }

  alias(name: string, offset: number): unknown {
    const anchor = this.anchors?.get(name);
    // The name is not told, since it may be a password that lacks its quotes.
    if (anchor?.value === undefined)
      this.fail(offset, "this alias has no anchor before it; a value that starts with * needs quotes");
    return this.copy(anchor.value, this.path.length, offset);
  }

  /** Steps into an item or a field, whose key or start is at `offset`. */
  enter(step: string | number, offset: number): void {
    this.checkDepth(this.path.push(step), offset);
    this.locations?.enter(step, offset);
  }

  leave(): void {
    this.path.pop();
    this.locations?.leave();
  }

  /** Returns the name under which `leaveMember` is to put the value. */
  enterMember(mapping: Record<string, unknown>, key: unknown, offset: number): string {
    if (typeof key === "object") throw syntaxFault(this.chunk, offset, "a key must be a string, a number or a boolean");
    const name = key === "<<" && MERGE_KEY.test(this.chunk.text.slice(offset, offset + 100)) ? MERGE : String(key);
    this.enter(name, offset);
    if (Object.hasOwn(mapping, name) && !this.merged?.get(mapping)?.delete(name))
      this.duplicateKeys.push({ path: [...this.path], ...this.chunk.positionOf(offset) });
    return name;
  }

  leaveMember(mapping: Record<string, unknown>, name: string, value: unknown, offset: number): void {
    this.leave();
    if (name === MERGE) this.merge(mapping, value, offset);
    else setMember(mapping, name, value);
  }

  checkDepth(depth: number, offset: number): void {
    if (depth > LIMITS.yamlNesting) this.fail(offset, `its nesting is deeper than the limit of ${LIMITS.yamlNesting}`);
  }

  /** As in Go, and against the specification, a merge also replaces the keys written before it. */
  private merge(mapping: Record<string, unknown>, sources: unknown, offset: number): void {
    this.merged ??= new WeakMap();
    const merged = this.merged.get(mapping) ?? new Set();
    this.merged.set(mapping, merged);
    for (const source of [sources].flat().reverse()) {
      if (!isRecord(source)) this.fail(offset, "<< must be given a mapping, or a list of mappings");
      for (const [key, value] of Object.entries(source)) {
        if (!Object.hasOwn(mapping, key)) merged.add(key);
        setMember(mapping, key, value);
      }
    }
  }

  private copy(value: unknown, depth: number, offset: number): unknown {
    this.checkDepth(depth, offset);
    this.budget.left -= typeof value === "string" ? 1 + value.length / CHARACTERS_PER_VALUE : 1;
    if (this.budget.left < 0) {
      const reason = `its aliases expand to more than the limit of ${LIMITS.aliasedValues.toLocaleString("en")} values in one file`;
      throw faultAt(this.chunk, offset, reason, true);
    }
    if (Array.isArray(value)) return value.map((item) => this.copy(item, depth + 1, offset));
    return isRecord(value) ? mapValues(value, (member) => this.copy(member, depth + 1, offset)) : value;
  }

  private fail(offset: number, reason: string): never {
    throw faultAt(this.chunk, offset, reason);
  }
}

function setMember(record: Record<string, unknown>, key: string, value: unknown): void {
  if (key !== "__proto__") record[key] = value;
  else Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
}
