import { type CharSet, complement, EVERYTHING, membersOf, ranges, spellClass, withOtherCases } from "./char-set.js";
import { invalid, PatternError, type Scanner } from "./scanner.js";

/** All are ASCII only in Go, whereas JavaScript's \s takes in a no-break space. */
const ASCII_CLASSES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    "\\d": "09",
    "\\s": "\t\n\f\r  ",
    "\\w": "09AZ__az",
    alnum: "09AZaz",
    alpha: "AZaz",
    ascii: "\x00\x7f",
    blank: "\t\t  ",
    cntrl: "\x00\x1f\x7f\x7f",
    digit: "09",
    graph: "!~",
    lower: "az",
    print: " ~",
    punct: "!/:@[`{~",
    space: "\t\r  ",
    upper: "AZ",
    word: "09AZ__az",
    xdigit: "09AFaf",
  }),
);

/** The Unicode classes that both dialects name alike. C is not one: in Go it lacks the unassigned characters. */
const CATEGORY = /^(L[lmotu]?|M[cen]?|N[dlo]?|P[cdefios]?|S[ckmo]?|Z[lps]?|C[cfo])$/;

/** A class that may be copied as it is, provided that JavaScript compiles it. */
const PLAIN_CLASS = /^\[(?!\^?\])(?:[^\\[]|\[(?!:)|\\[^0-9A-Za-z]|\\[dDwWfnrtv]|\\x[0-9A-Fa-f]{2})*\]$/;

/** Characters, or a category as both dialects spell it. */
type Members = CharSet | string;

/** Translates `[…]`, `\s`, `\pL` or the like, if one is next. */
export function readClass(scanner: Scanner, folds: boolean): string | undefined {
  const start = scanner.position;
  const shorthand = folds ? undefined : scanner.take(/^\\[dDwW]/)?.[0];
  const named = shorthand ?? readNamed(scanner, folds);
  if (named !== undefined) return typeof named === "string" ? named : spellClass(named);
  const opening = scanner.take(/^\[\^?/)?.[0];
  if (!opening) return undefined;

  const members: Members[] = [];
  do members.push(readPosix(scanner, folds) ?? readNamed(scanner, folds) ?? readRange(scanner, folds));
  while (!scanner.take(/^\]/));
  const source = scanner.source.slice(start, scanner.position);
  if (!folds && PLAIN_CLASS.test(source) && compiles(source)) return source;
  const categories = members.filter((member) => typeof member === "string").join("");
  return spellClass(members.filter((member) => typeof member !== "string").flat(), opening === "[^", categories);
}

function compiles(source: string): boolean {
  try {
    return Boolean(new RegExp(source, "u"));
  } catch {
    return false;
  }
}

/** Go adds the other cases first, and negates afterwards. */
function adjusted(set: CharSet, folds: boolean, isNegated = false): CharSet {
  const folded = folds ? withOtherCases(set) : set;
  return isNegated ? complement(folded) : folded;
}

function readRange(scanner: Scanner, folds: boolean): CharSet {
  const first = scanner.character();
  const last = scanner.take(/^-(?=[^\]])/) ? scanner.character() : first;
  if (last < first) throw invalid("a range runs backwards");
  return adjusted([[first, last]], folds);
}

function readPosix(scanner: Scanner, folds: boolean): CharSet | undefined {
  const [whole, negation, name = ""] = scanner.take(/^\[:(\^?)(.*?):\]/s) ?? [];
  if (!whole) return undefined;
  const pairs = ASCII_CLASSES.get(name);
  if (!pairs) throw invalid(`it has no class ${whole}`);
  return adjusted(ranges(pairs), folds, Boolean(negation));
}

function readNamed(scanner: Scanner, folds: boolean): Members | undefined {
  const perl = scanner.take(/^\\[dsw]/i)?.[0];
  if (perl) return adjusted(ranges(ASCII_CLASSES.get(perl.toLowerCase()) ?? ""), folds, perl !== perl.toLowerCase());
  const [whole, letter, short, negation, long] = scanner.take(/^\\([pP])(?:(\w)|\{(\^?)(\w+)\})/) ?? [];
  if (!whole) return undefined;
  const name = short ?? long ?? "";
  const isNegated = (letter === "P") !== Boolean(negation);
  if (CATEGORY.test(name) && !folds) return `\\${isNegated ? "P" : "p"}{${name}}`;
  return adjusted(unicodeClass(name), folds, isNegated);
}

function unicodeClass(name: string): CharSet {
  if (name === "Any") return EVERYTHING;
  if (name === "C") return membersOf("\\p{Cc}\\p{Cf}\\p{Co}");
  const source = CATEGORY.test(name) ? `\\p{${name}}` : `\\p{Script=${name}}`;
  if (!compiles(source)) throw new PatternError(`names an unknown Unicode class, ${name}`);
  return membersOf(source);
}
