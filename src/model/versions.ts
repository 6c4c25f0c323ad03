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
  { type: "exact"; text: string; tag: string } | { type: "newest" | "every"; text: string; range: string };

/** Reads `1.7.8`, `v1.7.8`, `1.33`, `latest`, `master`, a pre-release tag or a range. */
export function parseSelector(input: string): Selector {
  const text = input.trim();
  const tag = `v${text.replace(/^v/, "")}`;
  if (text === MASTER) return { type: "exact", text, tag: MASTER };
  if (parseTag(tag)) return { type: "exact", text, tag };
  if (text === LATEST) return { type: "newest", text, range: "*" };
  if (/^v\d+(\.\d+)?$/.test(tag)) return { type: "newest", text, range: tag };
  if (text !== "" && validRange(text)) return { type: "every", text, range: text };
  throw new UsageError(`"${input}" is no release: write 1.33.12, 1.33, latest, master or a range such as ">=1.30"`);
}

/** The names that `selector` picks out of `available`, oldest first. Only an exact one picks a pre-release. */
export function selectReleases(selector: Selector, available: readonly string[]): string[] {
  if (selector.type === "exact") return available.includes(selector.tag) ? [selector.tag] : [];
  const matches = sortTags(available).filter((tag) => isStableTag(tag) && satisfies(tag, selector.range));
  return selector.type === "newest" ? matches.slice(-1) : matches;
}

/** Says that `selector` picks nothing, and names the nearest releases that exist. */
export function noSuchRelease(selector: Selector, available: readonly string[]): string {
  const [major = 1, minor = 0, patch = 0] = (selector.text.match(/\d+/g) ?? ["9999"]).map(Number);
  const wanted = rankOf({ major, minor, patch, stable: true });
  const stable = sortTags(available).filter(isStableTag);
  const older = stable.filter((tag) => rankOf(parseTag(tag) as ReleaseNumber) < wanted).length;
  const nearest = stable.slice(Math.max(0, older - 2), older + 2);
  const hint = nearest.length > 0 ? `the nearest are ${nearest.join(", ")}` : "it has no releases at all";
  return `no release ${selector.type === "exact" ? selector.tag : `matches ${selector.text}`}; ${hint}`;
}
