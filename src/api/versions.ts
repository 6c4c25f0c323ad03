import compare from "semver/functions/compare.js";
import parse from "semver/functions/parse.js";
import satisfies from "semver/functions/satisfies.js";
import validRange from "semver/ranges/valid.js";
import { UsageError } from "../base/errors.js";

// Kubernetes' releases are named `v1.33.12`, and a project's versions `cert-manager@1.18.2`. One chooser serves both.

export const MASTER = "master";
export const LATEST = "latest";

const TAG = /^v(0|[1-9]\d{0,3})\.(0|[1-9]\d{0,3})\.(0|[1-9]\d{0,3})(-(?:alpha|beta|rc)(?:\.(?:0|[1-9]\d{0,3}))?)?$/;

export interface ReleaseNumber {
  major: number;
  minor: number;
  patch: number;
  stable: boolean;
}

/** Undefined unless `name` is a release of Kubernetes. */
export function parseTag(name: string): ReleaseNumber | undefined {
  const match = TAG.exec(name);
  if (!match) return undefined;
  return { major: Number(match[1]), minor: Number(match[2]), patch: Number(match[3]), stable: !match[4] };
}

export const isStableTag = (name: string): boolean => parseTag(name)?.stable ?? false;

/** "1.18.2" for "v1.18.2", and "2024.1.0" for "2024.01.0+build". Undefined for text that is no semantic version. */
export function cleanVersion(text: string): string | undefined {
  if (!/^v?\d+\.\d+\.\d+([-+][\w.+-]+)?$/.test(text)) return undefined;
  return parse(text.toLowerCase(), { loose: true })?.version;
}

/** "cert-manager@1.18.2". */
export const versionName = (project: string, version: string): string => `${project}@${version}`;

/** "cert-manager" for "cert-manager@1.18.2" and for "cert-manager@latest:3". Undefined for text without `@`. */
export function projectOf(name: string): string | undefined {
  const end = name.indexOf("@");
  return end > 0 ? name.slice(0, end) : undefined;
}

/** "1.18.2" for "cert-manager@1.18.2". A release's tag stays as it is. */
export const versionOf = (name: string): string => name.slice(name.indexOf("@") + 1);

/** The projects that have a version among `names`. */
export const projectsAmong = (names: readonly string[]): string[] => [
  ...new Set(names.flatMap((name) => projectOf(name) ?? [])),
];

/** "v1.33" for "v1.33.12", and "cert-manager@1.18" for "cert-manager@1.18.2". */
export const minorName = (name: string): string => name.replace(/(^v|@)(\d+\.\d+)\..*/, "$1$2");

/** The versions of `project` among `names`, or without one the release tags. Oldest first. */
export function sortTags(names: Iterable<string>, project?: string): string[] {
  const prefix = versionName(project ?? "", "");
  const own = [...names].filter((name) => (project === undefined ? TAG.test(name) : name.startsWith(prefix)));
  const numbered = own.flatMap((name) => {
    const version = parse(versionOf(name));
    return version ? [{ name, version }] : [];
  });
  return numbered.sort((a, b) => a.version.compare(b.version)).map(({ name }) => name);
}

/** As `sortTags`, without pre-releases. */
export const stableTags = (names: Iterable<string>, project?: string): string[] =>
  sortTags(names, project).filter((name) => !versionOf(name).includes("-"));

/** The newest stable patch of each minor among `names`, oldest first. */
export function newestPatches(names: Iterable<string>, project?: string): string[] {
  return [...new Map(stableTags(names, project).map((tag) => [minorName(tag), tag])).values()];
}

/** What a person may write for one version or several. */
export type Selector = {
  text: string;
  /** Absent for the releases of Kubernetes. */
  project?: string;
} & (
  | { type: "exact" /** The collection's name. */; tag: string }
  | { type: "newest" | "every"; range: string }
  /** `latest:N` and `minors:N`. */
  | { type: "minors"; count: number; patches: "newest" | "every" }
);

export const SELECTOR_FORMS = '1.33.12, "1.33", latest, master, minors:3, latest:3 or a range such as ">=1.30"';
export const VERSION_FORMS = '1.18.2, "1.18", latest, minors:3, latest:3 or a range such as ">=1.16"';

/** Undefined for any other text, such as the name of a CRD set or a cluster. */
export function releaseSelector(input: string): Selector | undefined {
  const text = input.trim();
  const tag = `v${text.replace(/^v/, "")}`;
  if (text === MASTER) return { type: "exact", text, tag: MASTER };
  if (parseTag(tag)) return { type: "exact", text, tag };
  return openSelector(text);
}

/** Reads `cert-manager@1.18`, `cert-manager@latest:3` and the like. Undefined for any other text. */
export function projectSelector(input: string): Selector | undefined {
  const text = input.trim();
  const project = projectOf(text);
  if (project === undefined) return undefined;
  const version = cleanVersion(versionOf(text));
  if (version) return { type: "exact", text, project, tag: versionName(project, version) };
  const selector = openSelector(versionOf(text));
  return selector && { ...selector, text, project };
}

/** The forms whose meaning depends on which versions exist. */
function openSelector(text: string): Selector | undefined {
  if (text === LATEST || text === `${LATEST}:1`) return { type: "newest", text, range: "*" };
  if (/^v?\d+(\.\d+)?$/.test(text)) return { type: "newest", text, range: text };
  const [, word, count] = /^(latest|minors):([1-9]\d*)$/.exec(text) ?? [];
  if (word) return { type: "minors", text, count: Number(count), patches: word === LATEST ? "newest" : "every" };
  return text !== "" && validRange(text) ? { type: "every", text, range: text } : undefined;
}

export function parseSelector(text: string): Selector {
  const selector = releaseSelector(text);
  if (selector) return selector;
  throw new UsageError(`"${text}" is no release: write ${SELECTOR_FORMS}`);
}

/** Reads `NAME@RANGE`. A bare name means the newest version. */
export function parseProjectSelector(text: string): Selector & { project: string } {
  const selector = projectSelector(text.includes("@") ? text : versionName(text, LATEST));
  if (selector?.project !== undefined) return { ...selector, project: selector.project };
  throw new UsageError(`"${text}" is no version of a project: after its name and @, write ${VERSION_FORMS}`);
}

export const picksSeveral = ({ type }: Selector): boolean => type === "every" || type === "minors";

/** The names that `selector` picks out of `available`, oldest first. Only an exact one picks a pre-release. */
export function selectReleases(selector: Selector, available: readonly string[]): string[] {
  if (selector.type === "exact") return available.includes(selector.tag) ? [selector.tag] : [];
  const stable = stableTags(available, selector.project);
  if (selector.type === "minors") {
    const newest = newestPatches(stable, selector.project).slice(-selector.count);
    const minors = new Set(newest.map(minorName));
    return selector.patches === "newest" ? newest : stable.filter((tag) => minors.has(minorName(tag)));
  }
  const matches = stable.filter((tag) => satisfies(versionOf(tag), selector.range));
  return selector.type === "newest" ? matches.slice(-1) : matches;
}

/** What the versions of one thing share: the project, "" for the releases, and for anything else its own name. */
export const familyOf = (name: string): string => projectOf(name) ?? (releaseSelector(name) ? "" : name);

/** The collections among `names` that `text` picks, as a name or a selector. A project's name picks all its versions. */
export function pick(text: string, names: readonly string[]): string[] {
  if (names.includes(text)) return [text];
  const selector = projectSelector(text) ?? releaseSelector(text);
  return selector ? selectReleases(selector, names) : sortTags(names, text);
}

/** The one collection that a name or an alias stands for: `flux`, `1.33`, `cert-manager@1.18`, `cert-manager`. */
export function pickOne(text: string, names: readonly string[]): string | undefined {
  if (names.includes(text)) return text;
  const selector = projectSelector(text) ?? releaseSelector(text);
  if (!selector) return stableTags(names, text).at(-1) ?? sortTags(names, text).at(-1);
  if (picksSeveral(selector)) throw new UsageError(`"${text}" is a range, where one version is wanted`);
  return selectReleases(selector, names)[0];
}

/** Without a selection, every name. */
export function pickAll(selection: readonly string[] | undefined, names: readonly string[]): Set<string> {
  return new Set(selection ? selection.flatMap((text) => pick(text, names)) : names);
}

/** 33 for "v1.33.12" and "1.33". `master` comes after every minor, and any other name has none. */
export const minorNumber = (release: string): number =>
  release === MASTER ? Infinity : Number(/^v?1\.(\d+)/.exec(release)?.[1]);

/** "1.25" for "v1.25.3". Any other name stays as it is. */
export const minorOf = (name: string): string => /^v(\d+\.\d+)\.\d/.exec(name)?.[1] ?? name;

/**
 * `1.32.3..1.35` is 1.32.3, 1.33, 1.34 and 1.35: a cluster is upgraded one minor at a time. A project may skip
 * numbers, so `cert-manager@1.16..1.18` steps through the minors that it has among `available`.
 */
export function expandSpan(span: string, available: readonly string[] = []): string[] {
  if (!span.includes("..")) return [span];
  const project = projectOf(span);
  const ends = span.split("..").map((end) => versionOf(end).trim());
  const [from, to] = ends.map((end) => minorNumberOf(end, project));
  if (ends.length !== 2 || !from || !to) {
    const example = project ? `versions, as in ${project}@1.16..1.18` : "releases, as in 1.32.3..1.36";
    throw new UsageError(`"${span}" is no span: write two ${example}`);
  }
  const named = (version: string): string => (project ? versionName(project, version) : version);
  if (compareMinors(from, to) > 0)
    throw new UsageError(`the span ${span} runs backwards: write ${named(ends.toReversed().join(".."))}`);

  const minors = project ? newestPatches(available, project).map(minorName).map(versionOf) : kubernetesMinorsUpTo(to);
  const between = minors.filter((minor) => compareMinors(from, minor) < 0 && compareMinors(minor, to) < 0);
  return [ends[0] as string, ...between, ends[1] as string].map(named);
}

/** "1.32" for "v1.32.3". */
function minorNumberOf(end: string, project: string | undefined): string | undefined {
  const minor = /^v?((?:0|[1-9]\d{0,8})\.(?:0|[1-9]\d{0,8}))(\.\d+(-[\w.]+)?)?$/.exec(end)?.[1];
  return project || /^1\.\d{1,3}$/.test(minor ?? "") ? minor : undefined;
}

const compareMinors = (a: string, b: string): number => compare(`${a}.0`, `${b}.0`);

const kubernetesMinorsUpTo = (last: string): string[] =>
  Array.from({ length: Number(last.slice("1.".length)) }, (_, minor) => `1.${minor}`);

/** Says that `selector` picks nothing, and names the nearest versions that exist. */
export function noSuchRelease(selector: Selector, available: readonly string[]): string {
  const noun = selector.project ? "version" : "release";
  const stable = stableTags(available, selector.project);
  const older = countOlder(versionOf(selector.text), stable);
  const nearest = stable.slice(Math.max(0, older - 2), older + 2);
  const hint = nearest.length > 0 ? `the nearest are ${nearest.join(", ")}` : `it has no ${noun}s at all`;
  return `no ${noun} ${selector.type === "exact" ? selector.tag : `matches ${selector.text}`}; ${hint}`;
}

/** How many of `names` come before the first version that `text` mentions; all, if it mentions none. */
function countOlder(text: string, names: readonly string[]): number {
  const numbers = text.startsWith(LATEST) ? null : text.match(/\d{1,9}/g);
  if (!numbers) return names.length;
  const [major, minor = 0, patch = 0] = numbers.map(Number);
  return names.filter((name) => compare(versionOf(name), `${major}.${minor}.${patch}`) < 0).length;
}
