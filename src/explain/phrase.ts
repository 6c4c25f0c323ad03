/** Words, and names from a spec, which each format sets apart and escapes in its own way. */
export type Phrase = (string | { code: string })[];

export const plainText = (phrase: Phrase): string =>
  phrase.map((part) => (typeof part === "string" ? part : part.code)).join("");

export const joinPhrases = (phrases: readonly Phrase[], separator: string): Phrase =>
  phrases.flatMap((phrase, position) => (position > 0 ? [separator, ...phrase] : phrase));

/** A value as a manifest would have it. */
export const valueText = (value: unknown): string =>
  typeof value === "string" && value !== "" ? value : JSON.stringify(value);

export const valueList = (values: readonly unknown[], separator = ", "): Phrase =>
  joinPhrases(
    values.map((value) => [{ code: valueText(value) }]),
    separator,
  );
