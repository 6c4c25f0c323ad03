import { isRecord } from "../base/json.js";
import type { FieldPath } from "../base/path.js";

const LONGEST_QUOTE = 80;

export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}

/**
 * A value of a manifest that knows its place. It reads as the server decodes: what is omitted or null is empty. So is
 * a value of the wrong type, which the schema reports.
 */
export class Field {
  constructor(
    readonly value: unknown,
    readonly parent?: Field,
    readonly key: string | number = "",
  ) {}

  get(key: string, ...further: string[]): Field {
    const { value } = this;
    let field = new Field(isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined, this, key);
    for (const next of further) field = field.get(next);
    return field;
  }

  /** The value at a path from here, through fields and items. */
  at([step, ...rest]: FieldPath): Field {
    if (step === undefined) return this;
    return (typeof step === "number" ? (this.items[step] ?? new Field(undefined, this, step)) : this.get(step)).at(
      rest,
    );
  }

  get isSet(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  /** Whether a map has this key, even with null for its value. */
  get isPresent(): boolean {
    return this.value !== undefined;
  }

  get isTrue(): boolean {
    return this.value === true;
  }

  get text(): string {
    return typeof this.value === "string" ? this.value : "";
  }

  get quoted(): string {
    return quote(this.text);
  }

  get number(): number | undefined {
    return typeof this.value === "number" || typeof this.value === "bigint" ? Number(this.value) : undefined;
  }

  get items(): Field[] {
    return Array.isArray(this.value) ? this.value.map((item, position) => new Field(item, this, position)) : [];
  }

  /** The values of a map. */
  get members(): Field[] {
    const { value } = this;
    return isRecord(value) ? Object.keys(value).map((key) => new Field(value[key], this, key)) : [];
  }

  /** The key of a map's member. */
  get name(): string {
    return String(this.key);
  }

  /** The same field of each item. */
  each(key: string, ...further: string[]): Field[] {
    return this.items.map((item) => item.get(key, ...further));
  }

  /** The items of the list that each item has at `key`. */
  itemsOfEach(key: string): Field[] {
    return itemsAt(this.items, key);
  }

  sibling(key: string, ...further: string[]): Field {
    return (this.parent ?? this).get(key, ...further);
  }

  /** The whole manifest. */
  get root(): Field {
    return this.parent?.root ?? this;
  }

  get path(): (string | number)[] {
    return this.parent ? [...this.parent.path, this.key] : [];
  }
}

/** The items of the list that each of `fields` has at `key`. Most have none, and V8's `flatMap` is slow for that. */
export function itemsAt(fields: readonly Field[], key: string): Field[] {
  const items: Field[] = [];
  for (const field of fields) for (const item of field.get(key).items) items.push(item);
  return items;
}

/** The kind of the manifest that holds a field. */
export const kindOf = (field: Field): string => field.root.get("kind").text;
