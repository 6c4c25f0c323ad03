import { type CelFunc, type CelInput, CelScalar, celFunc, celMethod, celUint, objectType } from "@bufbuild/cel";
import { DurationSchema, TimestampSchema } from "@bufbuild/protobuf/wkt";
import { TIME } from "../../facts/grammars.js";
import { DYN, INT, invalid, STRING, serverError, unsupported } from "../library/opaque.js";

// The package reads and writes numbers and times as JavaScript does, so that "" is 0. These do as Go does.

const { BOOL, DOUBLE, UINT } = CelScalar;
const [DURATION, TIMESTAMP] = [objectType(DurationSchema), objectType(TimestampSchema)];

const SECOND = 10n ** 9n;
const fitsInt64 = (number: bigint): boolean => BigInt.asIntN(64, number) === number;

const UNITS: readonly [name: RegExp, nanos: bigint][] = [
  [/^(ns$|nano)/, 1n],
  [/^([u\u00b5\u03bc]s$|micro)/, 1000n],
  [/^(ms$|milli)/, 1_000_000n],
  [/^(s$|sec)/, SECOND],
  [/^(m$|min)/, 60n * SECOND],
  [/^(hr?$|hour)/, 3600n * SECOND],
  [/^(d$|day)/, 86_400n * SECOND],
  [/^(wk?$|week)/, 604_800n * SECOND],
];

const GO_DURATION = /^[+-]?(0|((\d+(\.\d*)?|\.\d+)([nu\u00b5\u03bcm]?s|m|h))+)$/;

/** Go's own form, such as -1.5h. Failing that, `format: duration` adds up each whole number that has a unit after it. */
function nanosOf(text: string): bigint {
  const isGo = GO_DURATION.test(text);
  let sum = 0n;
  for (const [, amount = "", unit = ""] of text.matchAll(isGo ? /([\d.]+)([^\d.]+)/g : /(\d+)\s*([A-Za-z\u00b5]+)/g)) {
    const [whole, decimals = ""] = amount.split(".");
    const size = UNITS.find(([name]) => name.test(unit.toLowerCase()))?.[1] ?? 0n;
    sum += (BigInt(whole + decimals) * size) / 10n ** BigInt(decimals.length);
  }
  return isGo && text.startsWith("-") ? -sum : sum;
}

export function durationOf(text: string): CelInput {
  const nanos = nanosOf(text);
  return { $typeName: DurationSchema.typeName, seconds: nanos / SECOND, nanos: Number(nanos % SECOND) } as CelInput;
}

/** A date, or a date and a time. */
export function timestampOf(text: string): CelInput {
  const fraction = /[.,](\d+)/.exec(text)?.[1] ?? "";
  const milliseconds = Date.parse(text.replace(/[.,]\d+/, "").replace(/T(?=\d:)/, "T0"));
  if (Number.isNaN(milliseconds)) unsupported(`the time ${text}`);
  const nanos = Number(fraction.padEnd(9, "0").slice(0, 9));
  return { $typeName: TimestampSchema.typeName, seconds: BigInt(milliseconds / 1000), nanos } as CelInput;
}

const RFC_3339 = new RegExp(TIME.pattern as string);

function parseDouble(text: string): number {
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  if (/^nan$/i.test(text)) return Number.NaN;
  if (/^[+-]?0x.*p/i.test(text)) unsupported("a hexadecimal fraction");
  const isDecimal = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text);
  return isDecimal && Number.isFinite(Number(text)) ? Number(text) : invalid(text, "number");
}

/** Go's %g: 1e+06, but 100000. */
export function doubleToString(number: number): string {
  if (!Number.isFinite(number)) return String(number).replace(/^(-?)Infinity/, (_, sign) => `${sign || "+"}Inf`);
  const scientific = number.toExponential();
  const exponent = Number(scientific.split("e")[1]);
  return exponent < -4 || exponent >= 6 ? scientific.replace(/e([+-])(\d)$/, "e$10$2") : String(number);
}

/** Go writes no zeros at the end of a fraction. */
const fractionOf = (nanos: number): string => `.${String(Math.abs(nanos)).padStart(9, "0")}`.replace(/\.?0*$/, "");

export const conversionFunctions: CelFunc[] = [
  celFunc("int", [STRING], INT, (text) =>
    /^[+-]?\d+$/.test(text) && fitsInt64(BigInt(text)) ? BigInt(text) : invalid(text, "integer"),
  ),
  celFunc("uint", [STRING], UINT, (text) =>
    /^\d+$/.test(text) && BigInt(text) < 2n ** 64n ? celUint(BigInt(text)) : invalid(text, "unsigned integer"),
  ),
  celFunc("double", [STRING], DOUBLE, parseDouble),
  celFunc("bool", [STRING], BOOL, (text) =>
    /^(1|t|T|true|True|TRUE)$/.test(text) ? true : !/^(0|f|F|false|False|FALSE)$/.test(text) && invalid(text, "bool"),
  ),
  celFunc("duration", [STRING], DYN, (text) =>
    GO_DURATION.test(text) && fitsInt64(nanosOf(text)) ? durationOf(text) : invalid(text, "duration"),
  ),
  celFunc("timestamp", [STRING], DYN, (text) =>
    RFC_3339.test(text) && !text.startsWith("0000") ? timestampOf(text) : invalid(text, "timestamp"),
  ),
  celFunc("timestamp", [INT], DYN, (seconds) =>
    seconds < -62_135_596_800n || seconds > 253_402_300_799n
      ? serverError("the timestamp is out of range")
      : ({ $typeName: TimestampSchema.typeName, seconds, nanos: 0 } as CelInput),
  ),
  celFunc("int", [DURATION], INT, ({ message }) => message.seconds * SECOND + BigInt(message.nanos)),
  celFunc("string", [DOUBLE], STRING, doubleToString),
  celFunc("string", [DURATION], STRING, ({ message: { seconds, nanos } }) => {
    const sign = seconds === 0n && nanos < 0 ? "-" : "";
    return `${sign}${seconds}${fractionOf(nanos)}s`;
  }),
  celFunc("string", [TIMESTAMP], STRING, ({ message: { seconds, nanos } }) =>
    new Date(Number(seconds) * 1000).toISOString().replace(".000", fractionOf(nanos)),
  ),
  celMethod("getMilliseconds", DURATION, [], INT, function () {
    return (this.message.seconds * SECOND + BigInt(this.message.nanos)) / 1_000_000n;
  }),
];
