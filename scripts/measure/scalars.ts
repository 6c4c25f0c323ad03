// The strings and numbers from which examples and witnesses are chosen.
import fc from "fast-check";
import { isRecord } from "../../src/base/json.js";
import type { Schema } from "../../src/schema/types.js";
import { forEachSubschema } from "../../src/schema/walk.js";

/** Each is right for some grammar. */
const WELL_FORMED = [
  ..."a v1 1 25% 0% 150% cpu pods storage hugepages-2Mi limits.cpu metadata.name .spec.a /a 1a a.b A_b".split(" "),
  ..."example.com/a a.example.com https://example.com/a 10.0.0.1 10.0.0.0/8 2001:db8::1 apps/v1 1.2.3 a:1".split(" "),
  ..."YQ== 2025-01-02T03:04:05Z 2025-01-02T03:04:05.000000Z iqn.2001-04.com.example:a runtime/default".split(" "),
  "* * * * *",
];
const MALFORMED = ["a b!", "a/../b", "..", "a/b/c", "a=b", "-1", "0", "0.5", "3", " ", "a\nb", ""];

function* within(schema: Schema): Generator<Schema> {
  yield schema;
  const children: Schema[] = [];
  const { allOf, anyOf, not, if: condition, then, else: otherwise } = schema;
  forEachSubschema({ allOf, anyOf, not, if: condition, then, else: otherwise }, (child) => children.push(child));
  for (const child of children) yield* within(child);
}

const samples = new Map<string, string[]>();

/** Short matches of a pattern, alone and within a plain name, since many patterns look at one end only. */
function matchesOf(pattern: string): string[] {
  if (!samples.has(pattern)) {
    const arbitrary = fc.stringMatching(new RegExp(`^(?:${pattern})$`), { size: "xsmall" });
    const plain = fc.sample(arbitrary, { seed: 1, numRuns: 12 }).filter((text) => /^[ -~]*$/.test(text));
    samples.set(
      pattern,
      [...new Set(plain)].flatMap((text) => [`${text}a`, `a${text}a`, `/a${text}`, `a${text}`, `${text}1`, text]),
    );
  }
  return samples.get(pattern) ?? [];
}

/** Candidates that keep or break these schemas, the plainest first. */
export function textsFor(...schemas: Schema[]): string[] {
  const parts = schemas.flatMap((schema) => [...within(schema)]);
  const tooLong = parts.flatMap(({ maxLength }) => (maxLength ? ["a".repeat(maxLength + 1)] : []));
  return [
    ...parts.flatMap((part) =>
      (part.enum ?? []).filter((member): member is string => typeof member === "string" && member !== ""),
    ),
    ...WELL_FORMED.slice(0, 1),
    ...MALFORMED.slice(0, 3),
    ...tooLong.flatMap((text) => [text, `example.com/${text}`]),
    ...WELL_FORMED,
    ...MALFORMED,
    ...parts.flatMap(({ pattern }) => (pattern ? matchesOf(pattern) : [])),
  ];
}

export function numbersFor(...schemas: Schema[]): number[] {
  const bounds = schemas
    .flatMap((schema) => [...within(schema)])
    .flatMap(({ minimum, maximum, exclusiveMinimum, enum: members = [] }) => [
      minimum,
      maximum,
      exclusiveMinimum,
      ...members,
    ])
    .filter((bound): bound is number => Number.isSafeInteger(bound));
  return [1, ...bounds.flatMap((bound) => [bound, bound + 1, bound - 1]), 0, 2];
}

const NAMING_FIELDS = ["name", "key"];

/** Another item like `item`, for a list that must be long and have no repeats. */
export function varied(item: unknown, position: number): unknown {
  if (position === 0) return item;
  if (typeof item === "number") return item + position;
  if (typeof item === "string")
    return /^[\d.]+$/.test(item) ? item.replace(/\d+$/, `${100 + position}`) : item + position;
  if (!isRecord(item)) return item;
  const field = NAMING_FIELDS.find((each) => typeof item[each] === "string");
  return field ? { ...item, [field]: varied(item[field], position) } : item;
}
