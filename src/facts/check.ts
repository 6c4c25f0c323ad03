import { series } from "../base/text.js";
import { type Field, quote } from "./field.js";

/** Tells of a fault at `field`. `related` are the values that it was compared with: the first one's path ends the message. */
export type Report = (field: Field, message: string, ...related: Field[]) => void;

/** What the server compiles a CEL expression with. */
export interface ExpressionScope {
  variables: readonly string[];
  /** A policy's own variables, each with its `name` and `expression`. They are the fields of `variables`. */
  declared?: readonly Field[];
  /** Asks only for the faults that show once the variables have their types, and a list's items must have one type. */
  isTyped?: true;
  /** It builds objects of types that only the server knows, so only its syntax is checked. */
  isPatch?: true;
  /** The types that it may give; any, if this is absent. */
  results?: readonly string[];
}

interface Placed {
  /** The rule in one sentence, for those who read about a field. */
  summary: string;
  /** A place, as the tables of rules write it. */
  at: string;
  /** A value for the place that the server refuses, or warns of, for this reason alone. See `Rule.witness`. */
  witness: unknown;
  /** The first and last minor that it can hold for. Between them, each server's answer to the witness decides. */
  since?: number;
  until?: number;
  /** No release can loosen it, so it also holds where no server was run. */
  lasting?: true;
  /** The server accepts the resource: with a Warning header, unless the check has a `sequel`. */
  warning?: "deprecated-field" | "suspect-value" | "fails-later";
  /** A dry run passes the witness. The server refuses its real create, or this object that a controller makes of it. */
  sequel?: "real create" | object;
}

/** A rule of the server's that no keyword of a schema can say. */
export type Check = Placed &
  (
    | { run(field: Field, report: Report): void }
    /** Lists the CEL expressions in a value. They are compiled apart, since CEL takes long to load. */
    | { expressions(field: Field): [expression: Field, scope: ExpressionScope][] }
  );

/** Checks by name. Published schemas hold these names, so a name keeps its meaning. */
export type Checks = Record<string, Check>;

/** Lists the same expressions, for the faults of their types. Servers came to find those later than the others. */
export function typed(
  list: (field: Field) => [Field, ExpressionScope][],
): (field: Field) => [Field, ExpressionScope][] {
  return (field) => list(field).map(([expression, scope]) => [expression, { ...scope, isTyped: true }]);
}

/** Each field that has the identity of an earlier one, with the first such. One without an identity repeats nothing. */
export function repeats(
  fields: readonly Field[],
  identityOf: (field: Field) => string | number | undefined,
): [repeat: Field, first: Field][] {
  if (fields.length < 2) return [];
  const seen = new Map<string | number, Field>();
  const found: [Field, Field][] = [];
  for (const field of fields) {
    const identity = identityOf(field);
    if (identity === undefined) continue;
    const first = seen.get(identity);
    if (first) found.push([field, first]);
    else seen.set(identity, field);
  }
  return found;
}

/** Reports each text that an earlier field has too. Empty ones may repeat. */
export function reportRepeats(fields: readonly Field[], report: Report): void {
  for (const [repeat, first] of repeats(fields, ({ text }) => text || undefined)) {
    report(repeat, `${repeat.quoted} is already used`, first);
  }
}

const MOST_NAMES_SHOWN = 8;

/** Reports a reference that is none of `names`. `lists` are where it is looked up. */
export function reportUnknown(
  reference: Field,
  known: { noun: string; names: readonly string[]; lists: readonly Field[] },
  report: Report,
): void {
  const { noun, names, lists } = known;
  if (reference.text === "" || names.includes(reference.text)) return;
  const shown = names.length > MOST_NAMES_SHOWN ? `${names.length} others` : series(names.map(quote), "and");
  const others = names.length > 0 ? `, only ${shown}` : "";
  report(reference, `there is no ${noun} named ${reference.quoted}${others}`, ...lists);
}

export const textsOf = (fields: readonly Field[]): string[] => fields.map(({ text }) => text);

const encoder = new TextEncoder();

/** Reports texts whose bytes in UTF-8, with `otherBytes`, come to more than `limit`. */
export function reportSize(
  field: Field,
  content: { texts: string[]; otherBytes?: number },
  limit: number,
  report: Report,
): void {
  const { texts, otherBytes = 0 } = content;
  // A character takes at most three bytes, so most totals need no encoding.
  const characters = texts.reduce((sum, text) => sum + text.length, 0);
  if (characters * 3 + otherBytes <= limit) return;
  const bytes = texts.reduce((sum, text) => sum + encoder.encode(text).length, otherBytes);
  if (bytes > limit) report(field, `holds ${bytes} bytes in all, but may hold at most ${limit}`);
}

export const keysAndValues = (map: Field): string[] => map.members.flatMap(({ name, text }) => [name, text]);

/** For a witness: two values that pass a limit only together. */
export const halves = (limit: number): object => ({ a: "a".repeat(limit / 2), b: "b".repeat(limit / 2 + 1) });
