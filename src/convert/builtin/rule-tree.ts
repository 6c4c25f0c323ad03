import type { Fact } from "../../facts/places.js";
import type { Rule } from "../../facts/rule.js";

/** The rules for one value, and for the values within it. */
export interface RuleTree {
  rules: Rule[];
  below: Record<string, RuleTree>;
}

const emptyTree = (): RuleTree => ({ rules: [], below: Object.create(null) });

export function ruleTree(facts: readonly Fact[]): RuleTree {
  const root = emptyTree();
  for (const { path, rule } of facts) {
    let node = root;
    for (const step of path) node = node.below[step] ??= emptyTree();
    node.rules.push(rule);
  }
  return root;
}

/** Returns a function that finds the facts about any of some types, in their first order. */
export function factFinder(facts: readonly Fact[]): (types: readonly string[]) => Fact[] {
  const positions = new Map<string, number[]>();
  for (const [position, { type }] of facts.entries()) {
    const ofType = positions.get(type) ?? [];
    ofType.push(position);
    positions.set(type, ofType);
  }
  return (types) =>
    types
      .flatMap((type) => positions.get(type) ?? [])
      .sort((a, b) => a - b)
      .map((position) => facts[position] as Fact);
}
