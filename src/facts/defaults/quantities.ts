import { UNIT } from "../../api/quantity.js";

/** Spells an amount in billionths that a manifest gave as `written`. */
export type Spelling = (amount: bigint, written: string) => string;

const BINARY = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const DECIMAL = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];

/** The smallest whole number that gives `amount` with one of the suffixes, and that suffix's position. */
function reduced(amount: bigint, base: bigint, suffixes: readonly string[]): [digits: bigint, position: number] {
  let [digits, position] = [amount, 0];
  while (digits % base === 0n && position < suffixes.length - 1) {
    digits /= base;
    position++;
  }
  return [digits, position];
}

/** As the server writes it: in the family of suffixes that it was given in, so that 0.5 is 500m and 1024Mi is 1Gi. */
export const canonical: Spelling = (amount, written) => {
  if (amount === 0n) return "0";
  const size = amount < 0n ? -amount : amount;
  if (written.endsWith("i") && amount % UNIT === 0n && size >= 1024n * UNIT) {
    const [digits, position] = reduced(amount / UNIT, 1024n, BINARY);
    return `${digits}${BINARY[position]}`;
  }
  const [digits, position] = reduced(amount, 1000n, DECIMAL);
  const exponent = 3 * position - 9;
  const hasExponent = /[eE][+-]?\d+$/.test(written) && exponent !== 0;
  return hasExponent ? `${digits}e${exponent}` : `${digits}${DECIMAL[position]}`;
};

/** One text for each amount, however it was given: the server compares quantities by value. */
export const byValue: Spelling = (amount) => canonical(amount, amount % (1024n * UNIT) === 0n ? "Ki" : "");
