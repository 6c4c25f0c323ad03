import { parse } from "@bufbuild/cel";
import { reasonOf } from "../../base/errors.js";

// The package's parser lacks the optional syntax, stumbles over some white space, and lets bad escapes through.
// So a rule is split into tokens here, and spelt again in a form that the package reads as the server would.

export type Expr = NonNullable<ReturnType<typeof parse>["expr"]>;

/** A reason for which the server does not compile an expression. */
export class CompileError extends Error {}

/** `a.?b` becomes a call of this method. */
export const OPTIONAL_FIELD = "optionalField_";
/** A `?` before an index, an item or a key becomes `optional_ ? optional_ : …`, which takes in the whole expression. */
const OPTIONAL_MARK = "optional_";

const RAW_STRING = /[bB]?[rR](?:""".*?"""|'''.*?'''|"[^"\n\r]*"|'[^'\n\r]*')/;
const STRING = /[bB]?(?:"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')/;
const NUMBER = /0x[\da-fA-F]+[uU]?|(?:\d*\.\d+|\d+)(?:[eE][+-]?\d+)?[uU]?/;
const TOKEN = new RegExp(
  `//[^\\n]*|${RAW_STRING.source}|${STRING.source}|${NUMBER.source}|\\w+|\`[\\w./ -]+\`|[=!<>]=|&&|\\|\\||[^\\t\\n\\f\\r ]`,
  "gs",
);
const ESCAPE = /\\(?:[abfnrtv"'\\?`]|[xX][\dA-Fa-f]{2}|u[\dA-Fa-f]{4}|U[\dA-Fa-f]{8}|[0-3][0-7]{2}|(.))/gs;
const STRAY: Record<string, string> = {
  '"': "a string is not closed",
  "'": "a string is not closed",
  "=": "`=` is no operator; a comparison is `==`",
  "&": "`&` is no operator; write `&&`",
  "|": "`|` is no operator; write `||`",
};

function checkToken(token: string): void {
  if (Object.hasOwn(STRAY, token)) throw new CompileError(STRAY[token]);
  if (!/^[bB]?["']/.test(token)) return;
  if (!/^[bB]?("""|''')/.test(token) && /[\n\r]/.test(token)) throw new CompileError("a string has a line break in it");
  for (const [written, unknown] of token.matchAll(ESCAPE)) {
    if (unknown) throw new CompileError(`${written} is no escape in a string; was it \\${written} before?`);
  }
}

function respell(token: string, before = "", twoBefore = ""): string {
  if (token === "?" && before === ".") return "";
  if (before === "?" && twoBefore === ".") return `${OPTIONAL_FIELD}("${token}")`;
  if (token === "?" && ["[", "{", ","].includes(before)) return `${OPTIONAL_MARK}?${OPTIONAL_MARK}:`;
  if (token.length > 2 && token.startsWith("`")) return quotedName(token.slice(1, -1));
  // The package reads a variable such as `trueValues` as `true`, and then stops.
  const isMisread = before !== "." && /^(true|false|null)\w/.test(token);
  const gap = /[\w"']$/.test(before) && /^[\w"']/.test(token) ? " " : "";
  if (isMisread && token === "null_type") return `${gap}type(null)`;
  return gap + (isMisread ? `_${token}` : token);
}

/** A field in backticks may have `.`, `/`, `-` and spaces. Each is spelt by its code, and read back by `unquoteFields`. */
const quotedName = (name: string): string => name.replace(/\W/g, (character) => `_quoted${character.charCodeAt(0)}_`);

function unquoteFields(expr: Expr): Expr {
  const { exprKind } = expr;
  if (exprKind.case === "selectExpr")
    exprKind.value.field = exprKind.value.field.replace(/_quoted(\d+)_/g, (_, code) => String.fromCharCode(code));
  childrenOf(expr).forEach(unquoteFields);
  return expr;
}

export function parseExpression(source: string): Expr {
  const tokens = (source.match(TOKEN) ?? []).filter((token) => !token.startsWith("//"));
  tokens.forEach(checkToken);
  const text = tokens.map((token, at) => respell(token, tokens[at - 1], tokens[at - 2])).join("");
  try {
    return unquoteFields(parse(text).expr as Expr);
  } catch (error) {
    throw new CompileError(whyNotParsed(error, text));
  }
}

function whyNotParsed(error: unknown, text: string): string {
  if (error instanceof RangeError) return "it is nested too deeply";
  const offset = (error as { location?: { start: { offset: number } } }).location?.start.offset;
  if (offset === undefined) return reasonOf(error);
  const rest = text.slice(offset).replace(new RegExp(`${OPTIONAL_FIELD}\\("(\\w+)"\\)`, "g"), "?$1");
  return rest === "" ? "it ends too soon" : `it has a syntax error at or after \`${rest.slice(0, 24)}\``;
}

export const nameOf = (expr: Expr | undefined): string | undefined =>
  expr?.exprKind.case === "identExpr" ? expr.exprKind.value.name : undefined;

/** The `b` of `a[?b]`, `[?b]` or `{?b: c}`. Undefined for an expression without that mark. */
export function markedOptional(expr: Expr | undefined): Expr | undefined {
  if (expr?.exprKind.case !== "callExpr") return undefined;
  const [condition, , marked] = expr.exprKind.value.args;
  return nameOf(condition) === OPTIONAL_MARK ? marked : undefined;
}

/** The value of a string literal. */
export function textOf(expr: Expr | undefined): string | undefined {
  const constant = expr?.exprKind.case === "constExpr" ? expr.exprKind.value.constantKind : undefined;
  return constant?.case === "stringValue" ? constant.value : undefined;
}

/** The expressions directly within one. A method's target comes first. */
export function childrenOf({ exprKind }: Expr): Expr[] {
  const present = (...parts: (Expr | undefined)[]): Expr[] => parts.filter((part) => part !== undefined);
  switch (exprKind.case) {
    case "selectExpr":
      return present(exprKind.value.operand);
    case "callExpr":
      return present(exprKind.value.target, ...exprKind.value.args);
    case "listExpr":
      return exprKind.value.elements;
    case "structExpr":
      return exprKind.value.entries.flatMap(({ keyKind, value }) =>
        present(keyKind.case === "mapKey" ? keyKind.value : undefined, value),
      );
    case "comprehensionExpr":
      return present(exprKind.value.iterRange, exprKind.value.loopStep);
    default:
      return [];
  }
}
