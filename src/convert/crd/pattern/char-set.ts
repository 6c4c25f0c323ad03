/** Code points, as inclusive ranges in any order. */
export type CharSet = readonly (readonly [first: number, last: number])[];

const LAST = 0x10ffff;
const SURROGATES: CharSet = [[0xd800, 0xdfff]];
/** No letter above this one has a case. */
const LAST_CASED = 0x1e943;

export const EVERYTHING: CharSet = [[0, LAST]];

/** The ranges that `pairs` spells, two characters each: "az09". */
export function ranges(pairs: string): CharSet {
  return Array.from({ length: pairs.length / 2 }, (_, n) => [pairs.charCodeAt(2 * n), pairs.charCodeAt(2 * n + 1)]);
}

function merged(set: CharSet): CharSet {
  const result: [number, number][] = [];
  for (const [first, last] of set.toSorted(([a], [b]) => a - b)) {
    const previous = result.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else result.push([first, last]);
  }
  return result;
}

/** Leaves out the surrogates, which no text in Go holds and no pattern can spell. */
export function complement(set: CharSet): CharSet {
  const gaps: [number, number][] = [];
  let next = 0;
  for (const [first, last] of merged([...set, ...SURROGATES])) {
    if (first > next) gaps.push([next, first - 1]);
    next = last + 1;
  }
  return next > LAST ? gaps : [...gaps, [next, LAST]];
}

function textOf(set: CharSet): string {
  const characters: string[] = [];
  for (const [first, last] of set)
    for (let code = first; code <= last; code++) characters.push(String.fromCodePoint(code));
  return characters.join("");
}

let everyCharacter: string | undefined;
let casedCharacters: string | undefined;

/** The members of a JavaScript class such as `\p{Script=Greek}`. */
export function membersOf(source: string): CharSet {
  everyCharacter ??= textOf(complement([]));
  return [...everyCharacter.matchAll(new RegExp(`[${source}]+`, "gu"))].map(([run]) => [
    run.codePointAt(0) ?? 0,
    [...run.slice(-2)].at(-1)?.codePointAt(0) ?? 0,
  ]);
}

/** Adds each member's other cases. Go and JavaScript fold alike, so that k also matches the Kelvin sign. */
export function withOtherCases(set: CharSet): CharSet {
  casedCharacters ??= textOf(complement([[LAST_CASED + 1, LAST]])).replace(/[^\p{CWCM}\p{CWCF}]/gu, "");
  const escaped = set.map(([first, last]) => `\\u{${first.toString(16)}}-\\u{${last.toString(16)}}`).join("");
  const others = (casedCharacters.match(new RegExp(`[${escaped}]`, "giu")) ?? []).map(
    (text) => text.codePointAt(0) ?? 0,
  );
  return [...set, ...others.map((code) => [code, code] as const)];
}

const NAMED_CONTROLS: Record<number, string> = { 9: "\\t", 10: "\\n", 12: "\\f", 13: "\\r" };

/** RE2 and JavaScript share no escape above \xff, so such a character stands for itself. */
export function spell(code: number, special: string): string {
  if (code < 0x20 || (code >= 0x7f && code <= 0xa0))
    return NAMED_CONTROLS[code] ?? `\\x${code.toString(16).padStart(2, "0")}`;
  const character = String.fromCodePoint(code);
  return special.includes(character) ? `\\${character}` : character;
}

/** A class that both dialects read alike. `categories` are further members, such as `\p{L}`. */
export function spellClass(set: CharSet, isNegated = false, categories = ""): string {
  const outside = complement(set);
  const inside = complement(outside);
  if (!categories && outside.length === 0) return isNegated ? "[^\\s\\S]" : "[\\s\\S]";
  if (!categories && inside.length === 0) return isNegated ? "[\\s\\S]" : "[^\\s\\S]";
  const flips = !categories && inside.at(-1)?.[1] === LAST;
  const one = (code: number): string => spell(code, "\\[]^-");
  const members = (flips ? outside : inside).map(([first, last]) =>
    first === last ? one(first) : `${one(first)}${last > first + 1 ? "-" : ""}${one(last)}`,
  );
  return `[${isNegated === flips ? "" : "^"}${members.join("")}${categories}]`;
}
