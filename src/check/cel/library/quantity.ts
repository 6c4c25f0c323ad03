import { type CelFunc, celFunc } from "@bufbuild/cel";
import { DYN, INT, OpaqueType, serverError, unsupported } from "./opaque.js";

interface Quantity {
  nanos: bigint;
  /** Whether it was written as a whole number. The server does not take "1000m" for an integer. */
  isPlain: boolean;
}

const NANO = 10n ** 9n;
const SYNTAX = /^([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\d+))?$/;
const QUANTITY = new OpaqueType<Quantity>("quantity", ({ nanos }) => String(nanos));

function parseQuantity(text: string): Quantity | undefined {
  const [whole, sign, units = "", decimals = "", binary, decimal, exponent] = SYNTAX.exec(text) ?? [];
  if (!whole) return undefined;
  const power = (decimal ? ("num kMGTPE".indexOf(decimal) - 3) * 3 : Number(exponent ?? 0)) - decimals.length;
  if (units + decimals === "" || Math.abs(power) > 100) unsupported(`the quantity ${text}`);
  const digits = BigInt(units + decimals) * 1024n ** BigInt(binary ? " KMGTPE".indexOf(binary) : 0);
  const [factor, divisor] = [10n ** BigInt(Math.max(power + 9, 0)), 10n ** BigInt(Math.max(-power - 9, 0))];
  const size = (digits * factor + divisor - 1n) / divisor;
  if (binary && size >= 2n ** 63n * NANO) unsupported(`the quantity ${text}`);
  return { nanos: sign === "-" ? -size : size, isPlain: power >= 0 && size < 10n ** 14n * NANO };
}

function isInteger({ nanos, isPlain }: Quantity): boolean {
  return isPlain || (nanos % NANO === 0n && unsupported("isInteger on a quantity in this form"));
}

function add(a: Quantity, other: unknown, sign: bigint): Quantity {
  const b = typeof other === "bigint" ? { nanos: other * NANO, isPlain: true } : QUANTITY.unwrap(other);
  return { nanos: a.nanos + sign * b.nanos, isPlain: a.isPlain && b.isPlain };
}

const signOf = (number: bigint): number => Math.sign(Number(number));

export const quantityFunctions: CelFunc[] = [
  ...QUANTITY.constructors("isQuantity", parseQuantity),
  ...QUANTITY.ordering((a, b) => signOf(a.nanos - b.nanos)),
  celFunc("sign", [DYN], INT, (quantity) => BigInt(signOf(QUANTITY.unwrap(quantity).nanos))),
  ...QUANTITY.methods({
    isInteger,
    sign: ({ nanos }) => BigInt(signOf(nanos)),
    asInteger: (quantity) => (isInteger(quantity) ? quantity.nanos / NANO : serverError("the quantity is no integer")),
    asApproximateFloat: ({ nanos }) => Number(nanos) / 1e9,
    add: (quantity, other) => QUANTITY.wrap(add(quantity, other, 1n)),
    sub: (quantity, other) => QUANTITY.wrap(add(quantity, other, -1n)),
  }),
];
