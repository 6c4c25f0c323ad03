import { stringifyJson } from "../base/json.js";
import { type FieldPath, valuesIn } from "../base/path.js";
import { MASK } from "../inputs/scrambling.js";

/** A shorter secret is masked only as a whole word, or it would eat the message. */
const SHORTEST_PART = 5;

/** A program's words without `secrets`, in the forms in which Go prints a text. */
export function masked(text: string, secrets: readonly string[]): string {
  // Go prints bytes as a list of numbers, and its YAML parser quotes a value's first seven characters or an alias.
  let rest = text
    .replace(/\[\d+( \d+){2,}\]|\[\]byte\{[^}]*\}/g, MASK)
    .replace(/`[^`\n]{7}\.\.\.`/g, MASK)
    .replace(/(unknown anchor )'[^'\n]*'/g, `$1${MASK}`);
  const forms = [...new Set(secrets.flatMap(formsOf))].filter((form) => form !== "" && text.includes(form));
  for (const form of forms.sort((a, b) => b.length - a.length)) {
    rest = form.length < SHORTEST_PART ? rest.replace(wholeWord(form), MASK) : rest.replaceAll(form, MASK);
  }
  return rest;
}

/** Whether one of `secrets` has gone into `value`. */
export function holdsSecret(value: unknown, secrets: readonly string[]): boolean {
  const text = secrets.length > 0 ? stringifyJson(value) : "";
  return secrets.some((secret) => secret !== "" && text.includes(quoted(secret)));
}

/** A shorter text is in too many others by chance. */
const SHORTEST_COPY = 4;

/** Where they are in `value`. A chart or a replacement may have copied one anywhere, in base64 too. */
export function placesOf(secrets: readonly string[], value: unknown): FieldPath[] {
  const forms = secrets.flatMap((text) => [text, Buffer.from(text).toString("base64")]);
  const hasSecret = (text: string): boolean =>
    forms.some((form) => (form.length < SHORTEST_COPY ? text === form : text.includes(form)));
  return [...valuesIn(value)].flatMap(([path, each]) =>
    typeof each !== "object" && hasSecret(String(each)) ? [path] : [],
  );
}

function formsOf(secret: string): string[] {
  const lines = secret.split(/[\r\n]+/).map((line) => line.trim());
  const pieces = secret.split(/[^\w.+/-]+/).filter((piece) => piece.length >= 2 * SHORTEST_PART);
  const plain = [secret, ...lines.filter((line) => line.length >= SHORTEST_PART), ...pieces];
  const escaped = plain.map(quoted);
  const inJson = escaped.map((form) => form.replace(/[<>&]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`));
  const inYaml = plain.map((form) => form.replaceAll("'", "''"));
  return [...plain, ...escaped, ...escaped.map(quoted), ...inJson, ...inYaml, Buffer.from(secret).toString("base64")];
}

const quoted = (text: string): string => JSON.stringify(text).slice(1, -1);

const wholeWord = (word: string): RegExp => new RegExp(`(?<!\\w)${word.replace(/[^\w\s]/g, "\\$&")}(?!\\w)`, "g");
