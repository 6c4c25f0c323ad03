import compare from "semver/functions/compare.js";
import satisfies from "semver/functions/satisfies.js";
import validRange from "semver/ranges/valid.js";
import { UsageError } from "../base/errors.js";

export const MASTER = "master";
export const LATEST = "latest";

const TAG = /^v(0|[1-9]\d{0,3})\.(0|[1-9]\d{0,3})\.(0|[1-9]\d{0,3})(-(?:alpha|beta|rc)(?:\.(?:0|[1-9]\d{0,3}))?)?$/;

export interface ReleaseNumber {
  major: number;
  minor: number;
  patch: number;
  stable: boolean;
}

export function parseTag(name: string): ReleaseNumber | undefined {
  const match = TAG.exec(name);
  if (!match) return undefined;
  return { major: Number(match[1]), minor: Number(match[2]), patch: Number(match[3]), stable: !match[4] };
}

export const isStableTag = (name: string): boolean => parseTag(name)?.stable ?? false;

/** "v1.33" for "v1.33.12". */
export const minorName = (tag: string): string => tag.split(".", 2).join(".");

/** The release tags among `names`, oldest first. */
export function sortTags(names: Iterable<string>): string[] {
  const numbered = [...names].flatMap((name) => {
    const number = parseTag(name);
    return number ? [{ name, rank: rankOf(number) }] : [];
  });
  return numbered.sort((a, b) => a.rank - b.rank || compare(a.name, b.name)).map(({ name }) => name);
}

const rankOf = ({ major, minor, patch }: ReleaseNumber): number => (major * 1e4 + minor) * 1e4 + patch;

/** What a person may write for one release or several. */
export type Selector =
  | { type: "exact"; text: string; tag: string }
  | { type: "newest" | "every"; text: string; range: string }
  /** `latest:N` and `minors:N`. */
  | { type: "minors"; text: string; count: number; patches: "newest" | "every" };

export const SELECTOR_FORMS = '1.33.12, "1.33", latest, master, minors:3, latest:3 or a range such as ">=1.30"';

/** Undefined for any other text, such as the name of a CRD set or a cluster. */
export function releaseSelector(input: string): Selector | undefined {
  const text = input.trim();
  const tag = `v${text.replace(/^v/, "")}`;
  if (text === MASTER) return { type: "exact", text, tag: MASTER };
  if (parseTag(tag)) return { type: "exact", text, tag };
  if (text === LATEST || text === `${LATEST}:1`) return { type: "newest", text, range: "*" };
  if (/^v\d+(\.\d+)?$/.test(tag)) return { type: "newest", text, range: tag };

  const [, word, count] = /^(latest|minors):([1-9]\d*)$/.exec(text) ?? [];
  if (word) return { type: "minors", text, count: Number(count), patches: word === LATEST ? "newest" : "every" };
  return text !== "" && validRange(text) ? { type: "every", text, range: text } : undefined;
}

export function parseSelector(text: string): Selector {
  const selector = releaseSelector(text);
  if (selector) return selector;
  throw new UsageError(`"${text}" is no release: write ${SELECTOR_FORMS}`);
}

export const picksSeveral = ({ type }: Selector): boolean => type === "every" || type === "minors";

/** The names that `selector` picks out of `available`, oldest first. Only an exact one picks a pre-release. */
export function selectReleases(selector: Selector, available: readonly string[]): string[] {
  if (selector.type === "exact") return available.includes(selector.tag) ? [selector.tag] : [];
  const stable = sortTags(available).filter(isStableTag);
  if (selector.type === "minors") {
    const newest = newestPatches(stable).slice(-selector.count);
    const minors = new Set(newest.map(minorName));
    return selector.patches === "newest" ? newest : stable.filter((tag) => minors.has(minorName(tag)));
  }
  const matches = stable.filter((tag) => satisfies(tag, selector.range));
  return selector.type === "newest" ? matches.slice(-1) : matches;
}

/** The newest stable patch of each minor among `names`, oldest first. */
export function newestPatches(names: Iterable<string>): string[] {
  const stable = sortTags(names).filter(isStableTag);
  return [...new Map(stable.map((tag) => [minorName(tag), tag])).values()];
}

/** The collections among `names` that `text` picks, as a name or as a selector. */
export function pick(text: string, names: readonly string[]): string[] {
  if (names.includes(text)) return [text];
  const selector = releaseSelector(text);
  return selector ? selectReleases(selector, names) : [];
}

/** Without a selection, every name. */
export function pickAll(selection: readonly string[] | undefined, names: readonly string[]): Set<string> {
  return new Set(selection ? selection.flatMap((text) => pick(text, names)) : names);
}

/** "1.25" for "v1.25.3". Any other name stays as it is. */
export const minorOf = (name: string): string => /^v(\d+\.\d+)\.\d/.exec(name)?.[1] ?? name;

/** `1.32.3..1.35` is 1.32.3, 1.33, 1.34 and 1.35: a cluster is upgraded one minor at a time. */
export function expandSpan(version: string): string[] {
  if (!version.includes("..")) return [version];
  const ends = version.split("..").map((end) => end.trim());
  const [from, to] = ends.map((end) => Number(/^v?1\.(\d{1,3})(\.\d+(-[\w.]+)?)?$/.exec(end)?.[1])) as [number, number];
  if (ends.length !== 2 || Number.isNaN(from + to))
    throw new UsageError(`"${version}" is no span: write two releases, as in 1.32.3..1.36`);
  if (to < from) throw new UsageError(`the span ${version} runs backwards: write ${ends.toReversed().join("..")}`);
  const between = Array.from({ length: Math.max(to - from - 1, 0) }, (_, step) => `1.${from + step + 1}`);
  return [ends[0] as string, ...between, ends[1] as string];
}

/** Says that `selector` picks nothing, and names the nearest releases that exist. */
export function noSuchRelease(selector: Selector, available: readonly string[]): string {
  const numbers = selector.text.startsWith(LATEST) ? undefined : selector.text.match(/\d+/g);
  const [major = 1, minor = 0, patch = 0] = (numbers ?? ["9999"]).map(Number);
  const wanted = rankOf({ major, minor, patch, stable: true });
  const stable = sortTags(available).filter(isStableTag);
  const older = stable.filter((tag) => rankOf(parseTag(tag) as ReleaseNumber) < wanted).length;
  const nearest = stable.slice(Math.max(0, older - 2), older + 2);
  const hint = nearest.length > 0 ? `the nearest are ${nearest.join(", ")}` : "it has no releases at all";
  return `no release ${selector.type === "exact" ? selector.tag : `matches ${selector.text}`}; ${hint}`;
}
