import { identityOf } from "../../schema/values.js";
import type { Field } from "../field.js";

/** A change to a sample of the rule's kind that this rule alone decides. Objects are merged in, and null removes. */
export interface Witness {
  /** The name of the sample; by default the kind's first. */
  sample?: string;
  /** What both sides have beyond the sample. */
  given?: object;
  /** What a controller has written to the stored object's status. */
  status?: object;
  /** Where `from` and `to` go; by default the rule's first place, with the first item of each list. */
  at?: string;
  from?: unknown;
  to: unknown;
}

/** What the server does with a change at some places of a built-in kind. */
export interface UpdateRule {
  /** One sentence. A message repeats it after "but". */
  summary: string;
  /** `group/Kind`; the core group is "". */
  kind: string;
  /** Paths of fields, each with all that it holds. `[]` stands for any item. */
  at: readonly string[];
  /** Narrows the rule. It gets the values at its place, as the server holds them. */
  when?(from: Field, to: Field): boolean;
  /** It is about no difference, but about `{}` or `""` applied on the server's side where nothing is stored. */
  isAboutEmpty?: true;
  /** "depends" where the answer rests on the cluster's state. The witness is then one that the server accepts. */
  verdict: "refused" | "allowed" | "depends";
  /** The way out, where there is a better one than to make the resource anew. */
  remedy?: string;
  /** Only a rule that depends on what a bare server lacks, such as a scheduler, has none. */
  witness?: Witness;
}

/** By name. The first rule that covers a changed value, and holds in the release, decides. No rule means allowed. */
export type UpdateRules = Record<string, UpdateRule>;

type Details = Partial<Omit<UpdateRule, "witness">>;

const withArticle = (noun: string): string => `${/^([AEIOU])/.test(noun) ? "An" : "A"} ${noun}`;

/** A field that no update may change. */
export function fixed(kind: string, at: string, witness: Witness, details: Details = {}): UpdateRule {
  const summary = `${withArticle(kind.replace(/.*\//, ""))}'s \`${at}\` cannot be changed.`;
  return { summary, kind, at: [at], verdict: "refused", witness, ...details };
}

/** A field that may be set later, but not changed or removed. */
export function fixedOnceSet(kind: string, at: string, witness: Witness): UpdateRule {
  const rule = fixed(kind, at, witness, { when: (from) => from.isSet });
  return { ...rule, summary: rule.summary.replace(/\.$/, " once it is set.") };
}

export const below = (parent: string, ...fields: string[]): string[] => fields.map((field) => `${parent}.${field}`);

/** A fixed map that the server compares without taking an empty one for none, though it stores none. */
export function neverEmpty(kind: string, field: string, given: object, details: Details = {}): UpdateRule {
  return fixed(
    kind,
    field,
    { given: { ...given, [field]: null }, to: {} },
    {
      summary: `Server-side apply takes an empty \`${field}\` for a change, which a ${kind.replace(/.*\//, "")} may refuse.`,
      remedy: "remove the field",
      isAboutEmpty: true,
      ...details,
    },
  );
}

/** For `when`: whether an item that both lists have, by its name, differs in one of `fields`. */
export const changesNamedItem =
  (...fields: string[]) =>
  (from: Field, to: Field): boolean =>
    from.items.some((old) => {
      const now = to.items.find((item) => item.get("name").text === old.get("name").text);
      return now && fields.some((field) => identityOf(old.get(field).value) !== identityOf(now.get(field).value));
    });

const asSet = (fields: readonly Field[]): string => identityOf([...new Set(fields.map(({ text }) => text))].sort());

/** For `when`: whether two lists of texts differ as sets. */
export const differAsSets = (from: readonly Field[], to: readonly Field[]): boolean => asSet(from) !== asSet(to);
