/** A quantity's unit, in the billionths that it is counted in. */
export const UNIT = 10n ** 9n;

const SYNTAX = /^([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE]i)|([numkMGTPE])|[eE]([+-]?\d+))?$/;
const POWERS_OF_TEN: Record<string, number> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };
const POWERS_OF_TWO: Record<string, bigint> = { Ki: 10n, Mi: 20n, Gi: 30n, Ti: 40n, Pi: 50n, Ei: 60n };
const LARGEST_EXPONENT = 100;
/** The server caps a quantity that has a binary suffix. */
const LARGEST_BINARY = (2n ** 63n - 1n) * UNIT;

const divideRoundingUp = (size: bigint, divisor: bigint): bigint => (size + divisor - 1n) / divisor;

/** In billionths, rounded away from zero. Undefined for what is no quantity, or has an absurd exponent. */
export function parseQuantity(text: string): bigint | undefined {
  const [whole, sign, units = "", decimals = "", binary, decimal = "", exponent = 0] = SYNTAX.exec(text) ?? [];
  const power = (POWERS_OF_TEN[decimal] ?? Number(exponent)) - decimals.length;
  if (!whole || Math.abs(power) > LARGEST_EXPONENT) return undefined;
  const digits = (BigInt(units + decimals) * UNIT) << (POWERS_OF_TWO[binary ?? ""] ?? 0n);
  const scale = 10n ** BigInt(Math.abs(power));
  const size = power < 0 ? divideRoundingUp(digits, scale) : digits * scale;
  const capped = binary && size > LARGEST_BINARY ? LARGEST_BINARY : size;
  return sign === "-" ? -capped : capped;
}

/** The server rounds the amounts in a list of resources to thousandths, away from zero, before it checks them. */
export function roundToMilli(amount: bigint): bigint {
  const milli = UNIT / 1000n;
  return amount < 0n ? -roundToMilli(-amount) : divideRoundingUp(amount, milli) * milli;
}
