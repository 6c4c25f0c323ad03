import { RE2JS } from "re2js";
import { PatternLimit, patternSize } from "./pattern-size.js";

/** Of a pattern with its counts written out. Real ones stay under 5,000. */
const MOST_CHARACTERS = 50_000;
/** The size of a compiled pattern times the length of a text. */
const MOST_STEPS = 100_000_000;

const compiled = new Map<string, RE2JS>();

/** Compiles a pattern that a user wrote. RE2 takes linear time where JavaScript's own engine can backtrack for years. */
export function compileGoPattern(pattern: string): RE2JS {
  let expression = compiled.get(pattern);
  if (!expression) {
    if (patternSize(pattern) > MOST_CHARACTERS)
      throw new PatternLimit(`a pattern's counts expand past the limit of ${shown(MOST_CHARACTERS)} characters`);
    expression = RE2JS.compile(pattern);
    compiled.set(pattern, expression);
  }
  return expression;
}

/** Even linear time is long for a large pattern and a long text. */
export function search(pattern: string, text: string): ReturnType<RE2JS["matcher"]> {
  const expression = compileGoPattern(pattern);
  if (expression.programSize() * text.length > MOST_STEPS) {
    const limit = `the limit of ${shown(MOST_STEPS)} steps`;
    throw new PatternLimit(`matching a pattern with a text of ${shown(text.length)} characters goes past ${limit}`);
  }
  return expression.matcher(text);
}

const shown = (count: number): string => count.toLocaleString("en");

/** Why Go does not compile a pattern, if it does not. */
export function patternFault(pattern: string): string | undefined {
  try {
    compileGoPattern(pattern);
    return undefined;
  } catch (error) {
    return error instanceof PatternLimit ? undefined : (error as Error).message.replace("error parsing regexp: ", "");
  }
}

/** Compiles patterns for the matcher. */
export function goPatterns(pattern: string): { test(text: string): boolean } {
  return { test: (text) => search(pattern, text).find() };
}
