// Only CEL's strings are read here. That finds a rule whose backslashes were mangled, and cannot mistake
// a valid rule for a broken one, whatever syntax and functions a release adds.

const TOKEN = /\/\/.*|`[^`\n]*`|(\w*)('''|"""|'|")|\w+/g;
const ESCAPE = /\\(?:[abfnrtv"'\\?`]|[xX][0-9A-Fa-f]{2}|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|[0-3][0-7]{2})/y;

/** What is wrong with the strings of a CEL expression, if anything. */
export function faultInStrings(expression: string): string | undefined {
  const tokens = new RegExp(TOKEN);
  for (let token = tokens.exec(expression); token; token = tokens.exec(expression)) {
    const [, prefix = "", quote] = token;
    if (!quote) continue;
    const end = endOfString(expression, tokens.lastIndex, quote, /^(b?r|rb)$/i.test(prefix));
    if (typeof end === "string") return end;
    tokens.lastIndex = end;
  }
  return undefined;
}

/** The position after the closing quote, or the fault. */
function endOfString(expression: string, start: number, quote: string, isRaw: boolean): number | string {
  for (let at = start; at < expression.length; at++) {
    if (expression.startsWith(quote, at)) return at + quote.length;
    const character = expression[at];
    if (quote.length === 1 && (character === "\n" || character === "\r")) return "a string has a line break in it";
    if (character !== "\\" || isRaw) continue;
    ESCAPE.lastIndex = at;
    const written = expression.slice(at, at + 2);
    if (!ESCAPE.test(expression)) return `${written} is no escape in a string; was it \\${written} before?`;
    at = ESCAPE.lastIndex - 1;
  }
  return "a string is not closed";
}
