import { isRecord, stringifyJson } from "../base/json.js";
import { valueAt } from "../base/path.js";
import { compareText } from "../base/text.js";
import { scanDocuments, YamlFailure } from "../yaml/documents.js";

// Flux writes a resource out again before it fills in variables or inputs. So the quotes that count are not the
// user's, but those that go-yaml's emitter finds necessary.

type Style = "plain" | "single" | "double" | "block";

const NEEDS_QUOTES = /^([#,[\]{}&*!|>'"%@`\s]|[?-](\s|$)|---|\.\.\.)|:(\s|$)|\s#|\s$/;

function style(text: string): Style {
  if (/[^\P{Cc}\n]| \n/u.test(text) || (text.includes("\n") && text.endsWith(" "))) return "double";
  if (text.includes("\n")) return "block";
  if (NEEDS_QUOTES.test(text)) return "single";
  return parseMember(`a: ${text}`, "a")?.value === text ? "plain" : "double";
}

function parseMember(text: string, key: string | number): { value: unknown } | undefined {
  const [parsed] = scanDocuments("", text);
  return !parsed || parsed instanceof YamlFailure ? undefined : { value: valueAt(parsed.value, [key]) };
}

/**
 * What becomes of a text that is written out, changed by `edit` and read again. `edit` gets a function that quotes
 * the parts which it keeps. Undefined if the result is no YAML.
 */
export function rewritten(
  text: string,
  isListItem: boolean,
  edit: (quote: (kept: string) => string) => string,
): { value: unknown } | undefined {
  const own = style(text);
  if (own === "block" || own === "double") return { value: edit(String) };
  const written = own === "single" ? `'${edit(doubleApostrophes)}'` : edit(String);
  return isListItem ? parseMember(`- ${written}`, 0) : parseMember(`a: ${written}`, "a");
}

const doubleApostrophes = (text: string): string => text.replaceAll("'", "''");

/** With sorted keys, and lists that are not indented, since a template's `nindent` counts on that. */
export const writeGoYaml = (value: unknown): string => `${lines(value).join("\n")}\n`;

const indented = (each: string[]): string[] => each.map((line) => line && `  ${line}`);

const isNested = (value: unknown): boolean => typeof value === "object" && Object.keys(value ?? {}).length > 0;

function lines(value: unknown): string[] {
  if (!isNested(value)) return typeof value === "string" ? textLines(value) : [stringifyJson(value ?? null)];
  if (!isRecord(value)) return (value as unknown[]).flatMap((item) => after("- ", item));
  return Object.entries(value)
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([key, member]) => {
      const name = key.includes("\n") ? JSON.stringify(key) : textLines(key)[0];
      if (!isNested(member)) return after(`${name}: `, member);
      return [`${name}:`, ...(Array.isArray(member) ? lines(member) : indented(lines(member)))];
    });
}

function after(start: string, value: unknown): string[] {
  const [first, ...rest] = lines(value);
  return [start + first, ...indented(rest)];
}

function textLines(text: string): string[] {
  const own = style(text);
  if (own === "plain") return [text];
  if (own === "single") return [`'${doubleApostrophes(text)}'`];
  if (own === "double") return [JSON.stringify(text)];
  return [`|${/^\s/.test(text) ? 2 : ""}${text.endsWith("\n") ? "+" : "-"}`, ...text.replace(/\n$/, "").split("\n")];
}
