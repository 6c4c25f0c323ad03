import { parseQuantity, roundToMilli, UNIT } from "../../api/quantity.js";
import type { Report } from "../check.js";
import type { Field } from "../field.js";

/** Most manifests use the same few amounts. */
const parsed = new Map<unknown, bigint | undefined>();
const MOST_REMEMBERED = 1000;

/** An amount in a list of resources, in billionths. A null is zero. */
export function amountOf({ value }: Field): bigint | undefined {
  if (value === null) return 0n;
  if (value === undefined || typeof value === "object") return undefined;
  if (parsed.has(value)) return parsed.get(value);
  const exact = parseQuantity(String(value).trim());
  const amount = exact === undefined ? undefined : roundToMilli(exact);
  if (parsed.size < MOST_REMEMBERED) parsed.set(value, amount);
  return amount;
}

/** An amount as it was written. */
export const shown = ({ value }: Field): string => String(value ?? 0);

/** False unless both are amounts. */
export function exceeds(a: Field, b: Field): boolean {
  const [first, second] = [amountOf(a), amountOf(b)];
  return first !== undefined && second !== undefined && first > second;
}

export const differ = (a: Field, b: Field): boolean => exceeds(a, b) || exceeds(b, a);

const isFraction = (field: Field): boolean => (amountOf(field) ?? 0n) % UNIT !== 0n;

/** A resource that a device plugin or an operator provides. */
const isExtended = (name: string): boolean =>
  name.includes("/") && !name.includes("kubernetes.io/") && !name.startsWith("requests.");

export const HUGE_PAGES = "hugepages-";

export const mayBeOvercommitted = (name: string): boolean => !isExtended(name) && !name.startsWith(HUGE_PAGES);

export function reportFractionalBytes(amounts: readonly Field[], report: Report): void {
  for (const amount of amounts.filter(isFraction)) {
    const hint = shown(amount).endsWith("m") ? ": m means thousandths, so M or Mi may be meant" : "";
    report(amount, `${shown(amount)} is not a whole number of bytes${hint}`);
  }
}
