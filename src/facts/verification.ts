import { shortDigest } from "../base/digest.js";
import { type Fact, placeOf } from "./places.js";
import { isInRange, keywordsOf, onlyLoosens, type Rule } from "./rule.js";

/** The server refused the rule's witness, and accepted nothing that breaks the rule. */
export const ENFORCED = "+";
/** It accepted a manifest that breaks the rule. */
export const REFUTED = "-";
/** No manifest broke this rule alone: the release lacks the field, or a stricter rule covers it. */
export const UNWITNESSED = ".";
/** The rule was written after this minor was measured. It holds meanwhile, and a test asks for the measurement. */
export const UNASKED = "?";

export type Outcome = typeof ENFORCED | typeof REFUTED | typeof UNWITNESSED | typeof UNASKED;

/** verified.json, which `npm run measure` writes. */
export interface Verification {
  formatVersion: 1;
  minors: number[];
  /** By `factId`, one outcome for each of `minors`. */
  rules: Record<string, string>;
}

const digests = new WeakMap<Rule, string>();

/** Rewording a message makes no new rule. */
const lessWording = (key: string, value: unknown): unknown =>
  typeof value === "string" && (key === "title" || key === "x-kubeschemas-message") ? undefined : value;

export function factId(fact: Fact): string {
  const { rule } = fact;
  const digest =
    digests.get(rule) ?? shortDigest(JSON.stringify([rule.needed, keywordsOf(rule)], lessWording)).slice(0, 6);
  digests.set(rule, digest);
  return `${placeOf(fact)} ${digest}`;
}

export function outcomeOf({ minors, rules }: Verification, id: string, minor: number): Outcome {
  return (rules[id]?.[minors.indexOf(minor)] ?? UNASKED) as Outcome;
}

/** The measured minors that speak for a release. */
export interface Evidence {
  /** One of these must have enforced a rule. */
  provenBy: readonly number[];
  /** None of these may have refuted it. */
  refutedBy: readonly number[];
}

export function holds(fact: Fact, minor: number, verification: Verification, evidence: Evidence): boolean {
  const { rule } = fact;
  if (!isInRange(rule, minor)) return false;
  if (onlyLoosens(rule)) return true;
  const id = factId(fact);
  const outcomes = (minors: readonly number[]): Outcome[] => minors.map((each) => outcomeOf(verification, id, each));
  if (outcomes(evidence.refutedBy).includes(REFUTED)) return false;
  return rule.lasting === true || outcomes(evidence.provenBy).some((outcome) => outcome !== UNWITNESSED);
}
