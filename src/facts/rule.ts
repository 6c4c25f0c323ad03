import type { Schema } from "../schema/types.js";

/** Keywords to add to a type or a field, and what a keyword at the field itself cannot say. */
export interface Rule extends Schema {
  /** The spec calls the field optional, but the server refuses it omitted or empty. */
  needed?: true;
  /** The spec requires the field, but the server lets it be omitted. */
  optional?: true;
  /** The server decodes this field and checks nothing in it. */
  unvalidated?: true;
  /**
   * A value for the rule's place that breaks this rule and no other; an object is merged into a valid sample's, where
   * null removes a field. Needed only where none can be derived from the rule's keywords.
   */
  witness?: unknown;
  /** The first and last minor of Kubernetes 1 that it can hold for. Within them, each minor's server decides. */
  minors?: readonly [first: number, last: number];
  /** It also holds where no server was asked. */
  lasting?: true;
}

/**
 * Rules by place. A place is `group.Type`, or `group/version.Type`, and then any path of fields: `[]` steps into a
 * list and `*` into a map. Braces list alternatives, as in a shell.
 */
export type Table = Record<string, Rule | Rule[]>;

/** Only needed where no server can tell: for a minor between two measured ones, or for a rule that loosens. */
export const since = (minor: number, rule: Rule): Rule => ({ ...rule, minors: [minor, Number.POSITIVE_INFINITY] });
export const until = (minor: number, rule: Rule): Rule => ({ ...rule, minors: [rule.minors?.[0] ?? 0, minor] });

/** For what clients, DNS or the network depend on, so that it held before the oldest measured release too. */
export const lasting = (rule: Rule): Rule => ({ ...rule, lasting: true });

export function keywordsOf({ needed, optional, unvalidated, witness, minors, lasting, ...keywords }: Rule): Schema {
  return keywords;
}

export function isInRange({ minors: [first, last] = [0, Number.POSITIVE_INFINITY] }: Rule, minor: number): boolean {
  return first <= minor && minor <= last;
}

export const onlyLoosens = ({ optional, unvalidated }: Rule): boolean => Boolean(optional || unvalidated);

export const NEEDED: Rule = { needed: true };
export const needed = (rule: Rule): Rule => ({ ...rule, needed: true });

// A rule that only loosens can cause no false reject in any release.
export const OPTIONAL = lasting({ optional: true });
export const UNVALIDATED = lasting({ unvalidated: true });

export const oneOf = (...values: string[]): Rule => ({ enum: values });
export const between = (minimum: number, maximum: number): Rule => ({ minimum, maximum });
export const NOT_NEGATIVE: Rule = { minimum: 0 };
export const POSITIVE: Rule = { minimum: 1 };
export const NOT_EMPTY: Rule = { minLength: 1 };
export const PORT = between(1, 65535);
/** 0 stands for none. */
export const OPTIONAL_PORT = between(0, 65535);

export const keys = (grammar: Schema): Rule => ({ propertyNames: grammar });

/** A schema can refuse only an exact repeat. `validate` reads the keys, and refuses any two items that share them. */
export function unique(...fields: string[]): Rule {
  return { uniqueItems: true, ...(fields.length > 0 && { "x-kubeschemas-unique-keys": fields }) };
}
