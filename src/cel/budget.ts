// The server stops a rule that costs too much, and rejects the resource. The costs here are at most the server's.

export const RULE_BUDGET = 1_000_000;
/** For all the rules of one resource together. */
export const RESOURCE_BUDGET = 10_000_000;

let spent = 0;

export function startSpending(): void {
  spent = 0;
}

export const spentSoFar = (): number => spent;

/** Call this before the work, so that work past the limit is never begun. */
export function spend(cost: number): void {
  spent += cost;
  if (spent > RULE_BUDGET) throw new Error("the rule costs too much");
}

/** For going through so many characters or items once. */
export const spendOnTraversal = (size: number): void => spend(size / 10);
