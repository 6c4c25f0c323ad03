import { type CelFunc, celFunc } from "@bufbuild/cel";
import { parseQuantity, UNIT } from "../../api/quantity.js";
import { DYN, INT, OpaqueType, serverError, unsupported } from "./opaque.js";

interface Quantity {
  nanos: bigint;
  /** Whether the server holds it as an int64 times a power of ten from 1. "1000m" and "1.5Gi" are not so held. */
  isWhole: boolean;
}

const QUANTITY = new OpaqueType<Quantity>("quantity", ({ nanos }) => String(nanos));

/** The most digits that the server reads into an int64, beside each binary suffix and beside any other. */
const MOST_DIGITS: Record<string, number> = { Ki: 11, Mi: 8, Gi: 5, Ti: 2, Pi: 0, Ei: 0 };
const MOST_DECIMAL_DIGITS = 18;

function readQuantity(text: string): Quantity | undefined {
  const nanos = parseQuantity(text);
  if (nanos === undefined)
    return /[eE][+-]?\d{3,}$|\.\d{90}/.test(text) ? unsupported("so long a quantity") : undefined;
  const [, units = "", decimals = "", suffix = ""] = /^[+-]?0*(\d*)\.?(\d*)(.*)/.exec(text) ?? [];
  const fitsInt64 = (units.length || 1) + decimals.length <= (MOST_DIGITS[suffix] ?? MOST_DECIMAL_DIGITS);
  if (!fitsInt64 && !/^[+-]?\.?\d/.test(text)) return undefined;
  const lastDigit = (parseQuantity(`1${suffix}`) ?? 0n) / 10n ** BigInt(decimals.length);
  const isLastDigitWhole = suffix in MOST_DIGITS ? decimals === "" : lastDigit >= UNIT;
  return { nanos, isWhole: fitsInt64 && isLastDigitWhole };
}

function isInteger({ nanos, isWhole }: Quantity): boolean {
  return isWhole && BigInt.asIntN(64, nanos / UNIT) === nanos / UNIT;
}

function add(a: Quantity, other: unknown, sign: bigint): Quantity {
  const b = typeof other === "bigint" ? { nanos: other * UNIT, isWhole: true } : QUANTITY.unwrap(other);
  if (b.nanos === 0n) return a;
  return { nanos: a.nanos + sign * b.nanos, isWhole: b.isWhole && (a.isWhole || a.nanos === 0n) };
}

const signOf = (number: bigint): number => Math.sign(Number(number));

export const quantityFunctions: CelFunc[] = [
  ...QUANTITY.constructors("isQuantity", readQuantity),
  ...QUANTITY.ordering((a, b) => signOf(a.nanos - b.nanos)),
  celFunc("sign", [DYN], INT, (quantity) => BigInt(signOf(QUANTITY.unwrap(quantity).nanos))),
  ...QUANTITY.methods({
    isInteger,
    asInteger: (quantity) => (isInteger(quantity) ? quantity.nanos / UNIT : serverError("the quantity is no integer")),
    asApproximateFloat: ({ nanos }) => Number(`${nanos}e-9`),
    add: (quantity, other) => QUANTITY.wrap(add(quantity, other, 1n)),
    sub: (quantity, other) => QUANTITY.wrap(add(quantity, other, -1n)),
  }),
];
