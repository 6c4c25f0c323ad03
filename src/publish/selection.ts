import { isStableTag, minorName, parseSelector, type Selector, selectReleases, sortTags } from "../model/versions.js";

const NEWEST_MINORS = /^(latest|minors):([1-9]\d*)$/;

/** Undefined for the name of a CRD set or a cluster. */
export function releaseSelector(text: string): Selector | undefined {
  if (NEWEST_MINORS.test(text)) return { type: "every", text, range: "*" };
  try {
    return parseSelector(text);
  } catch {
    return undefined;
  }
}

/**
 * The collections among `names` that `text` picks. It is a collection's name, what `gen --version` takes, `minors:N`
 * for every patch of the N newest minors, or `latest:N` for the newest patch of each of them.
 */
export function pick(text: string, names: readonly string[]): string[] {
  if (names.includes(text)) return [text];
  const [, word, count] = NEWEST_MINORS.exec(text) ?? [];
  if (word) {
    const stable = sortTags(names).filter(isStableTag);
    const newest = new Map([...new Map(stable.map((tag) => [minorName(tag), tag]))].slice(-Number(count)));
    return word === "latest" ? [...newest.values()] : stable.filter((tag) => newest.has(minorName(tag)));
  }
  const selector = releaseSelector(text);
  return selector ? selectReleases(selector, names) : [];
}

/** Without a selection, every name. */
export function pickAll(selection: readonly string[] | undefined, names: readonly string[]): Set<string> {
  return new Set(selection ? selection.flatMap((text) => pick(text, names)) : names);
}
