import { type KindName, kindKey } from "../api/kind-name.js";
import type { KindLifecycle } from "../api/lifecycle.js";
import { familyOf, minorName, newestPatches, projectOf, sortTags, stableTags, versionOf } from "../api/versions.js";
import { collectionNames } from "../indexes/find-collection.js";
import { lifecyclePath, type ProjectLifecycle, type RootIndex } from "../indexes/indexes.js";
import { load, MissingFile } from "./site.js";

/** "1.33" for "v1.33.12", and "1.18" for "cert-manager@1.18.2". */
export const shortMinor = (name: string): string => versionOf(minorName(name)).replace(/^v(?=\d)/, "");

export const stageOf = (apiVersion: string): string => /v\d+(alpha|beta)\d+$/.exec(apiVersion)?.[1] ?? "stable";

/** "in 1.25", or "by 1.30" where the site lacks the releases that would tell more. */
export function whenRemoved({ last, removedIn = last }: KindLifecycle): string {
  const [before = 0, after = 0] = [last, removedIn].map((name) => Number(shortMinor(name).split(".")[1]));
  return `${after - before === 0 || after - before === 1 ? "in" : "by"} ${shortMinor(removedIn)}`;
}

/** The history of the releases, or of the project that `name` is a version of. Any other collection has none. */
export async function historyOf(root: RootIndex, name: string): Promise<History> {
  const project = projectOf(name);
  if (project === undefined && familyOf(name) === name) return new History([], []);
  const names = collectionNames(root);
  if (project === undefined) return new History(root.lifecycle?.kinds ?? [], names);
  const newest = stableTags(names, project).at(-1);
  const history = new History(newest ? await loadLifecycle(project) : [], names, project);
  // A host may still serve the lifecycle of the night before, by which the newest version would have no kinds.
  const isCurrent = history.lives.some(({ last }) => !history.isBefore(last, newest ?? last));
  return isCurrent ? history : new History([], names, project);
}

async function loadLifecycle(project: string): Promise<KindLifecycle[]> {
  try {
    return (await load<ProjectLifecycle>(lifecyclePath(project))).kinds;
  } catch (error) {
    if (error instanceof MissingFile) return [];
    throw error;
  }
}

/** A lifecycle, by version and by kind. */
export class History {
  /** The newest patch of each minor, oldest first. */
  readonly minors: readonly string[];
  private readonly stable: ReadonlySet<string>;
  private readonly ranks: ReadonlyMap<string, number>;

  constructor(
    readonly lives: readonly KindLifecycle[],
    names: readonly string[],
    project?: string,
  ) {
    this.minors = newestPatches(names, project);
    this.stable = new Set(stableTags(names, project));
    this.ranks = new Map(sortTags(names, project).map((name, rank) => [name, rank]));
  }

  /** The lifecycle speaks only of stable versions. */
  covers(name: string): boolean {
    return this.stable.has(name);
  }

  /** master, and a release that is still to come, rank last. */
  rankOf(name: string): number {
    return this.ranks.get(name) ?? this.ranks.size;
  }

  isBefore(one: string, other: string): boolean {
    return this.rankOf(one) < this.rankOf(other);
  }

  serves({ first, last, spans = [[first, last]] }: KindLifecycle, name: string): boolean {
    return spans.some(([from, to]) => !this.isBefore(name, from) && !this.isBefore(to, name));
  }

  isDeprecatedIn({ deprecatedIn }: KindLifecycle, name: string): boolean {
    return deprecatedIn !== undefined && !this.isBefore(name, deprecatedIn);
  }

  of(name: KindName): KindLifecycle | undefined {
    return this.lives.find((life) => kindKey(life) === kindKey(name));
  }

  kindsIn(name: string): (KindName & { deprecated: boolean })[] {
    return this.lives
      .filter((life) => this.serves(life, name))
      .map((life) => ({ apiVersion: life.apiVersion, kind: life.kind, deprecated: this.isDeprecatedIn(life, name) }));
  }

  /** The newest patch of the minor before that of `name`. */
  before(name: string): string | undefined {
    return this.minors.findLast((other) => this.isBefore(other, name) && minorName(other) !== minorName(name));
  }

  /** The newest patch of the minor after that of `name`. */
  after(name: string): string | undefined {
    return this.minors.find((other) => this.isBefore(name, other) && minorName(other) !== minorName(name));
  }
}
