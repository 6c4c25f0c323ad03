import type { RootIndex } from "../model/indexes.js";
import type { KindLifecycle } from "../model/lifecycle.js";
import { type KindName, kindKey } from "../model/replacement.js";

export const isStable = (name: string): boolean => /^v\d+\.\d+\.\d+$/.test(name);

/** "1.33" for "v1.33.12". */
export const minorOf = (tag: string): string => tag.slice(1).split(".", 2).join(".");

export const rankOf = (tag: string): number =>
  (tag.match(/\d+/g) ?? []).slice(0, 3).reduce((rank, part) => rank * 1e4 + Number(part), 0);

export const stageOf = (apiVersion: string): string => /v\d+(alpha|beta)\d+$/.exec(apiVersion)?.[1] ?? "stable";

export function serves({ first, last, spans = [[first, last]] }: KindLifecycle, tag: string): boolean {
  return spans.some(([from, to]) => rankOf(from) <= rankOf(tag) && rankOf(tag) <= rankOf(to));
}

export const isDeprecatedIn = ({ deprecatedIn }: KindLifecycle, tag: string): boolean =>
  deprecatedIn !== undefined && rankOf(deprecatedIn) <= rankOf(tag);

/** "in 1.25", or "by 1.30" where the site lacks the releases that would tell more. */
export function whenRemoved({ last, removedIn = last }: KindLifecycle): string {
  const [before = 0, after = 0] = [last, removedIn].map((tag) => Number(tag.split(".")[1]));
  return `${after - before > 1 ? "by" : "in"} ${minorOf(removedIn)}`;
}

/** The root index's lifecycle, by release and by kind. */
export class History {
  readonly lives: readonly KindLifecycle[];
  /** The newest patch of each minor, oldest first. */
  readonly minors: readonly string[];

  constructor(root: RootIndex) {
    this.lives = root.lifecycle?.kinds ?? [];
    const stable = root.collections.map(({ name }) => name).filter(isStable);
    this.minors = [...new Map(stable.map((tag) => [minorOf(tag), tag])).values()];
  }

  of(name: KindName): KindLifecycle | undefined {
    return this.lives.find((life) => kindKey(life) === kindKey(name));
  }

  kindsIn(tag: string): (KindName & { deprecated: boolean })[] {
    return this.lives
      .filter((life) => serves(life, tag))
      .map((life) => ({ apiVersion: life.apiVersion, kind: life.kind, deprecated: isDeprecatedIn(life, tag) }));
  }

  /** The newest patch of the minor before that of `tag`. */
  before(tag: string): string | undefined {
    return this.minors.findLast((other) => rankOf(other) < rankOf(tag) && minorOf(other) !== minorOf(tag));
  }
}
