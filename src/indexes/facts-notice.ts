import type { CollectionIndex } from "./indexes.js";

/**
 * How much of the server's rules a release's schemas know:
 * - "all": those that its own server, or the servers on both sides of it, were seen to enforce;
 * - "inherited": those of an earlier minor, less the ones that its spec gives cause to doubt;
 * - "lasting": only those that no release can loosen;
 * - "none": the spec alone.
 */
export type RuleCoverage = "all" | "inherited" | "lasting" | "none";

type Described = Pick<CollectionIndex, "name" | "type" | "facts">;

/** A set of CRDs or an OpenAPI document brings its own rules, so it has them all. */
export function ruleCoverage({ type, facts }: Omit<Described, "name">): RuleCoverage {
  if (!facts) return type === "release" ? "none" : "all";
  return facts.rules === "inherited" || facts.rules === "lasting" ? facts.rules : "all";
}

/** One line for a collection whose schemas know less than a measured release's; undefined for any other. */
export function factsNotice(index: Described): string | undefined {
  const { name, facts } = index;
  switch (ruleCoverage(index)) {
    case "inherited":
      return `${name} inherits the rules of ${facts?.inheritedFrom}, as no server of its own was measured: newer rules are not checked`;
    case "lasting":
      return `${name} has only the basic rules, as no server of its own was measured: its schemas catch fewer mistakes`;
    case "none":
      return `${name} was built from its spec alone, without the server's rules: its schemas catch fewer mistakes`;
    case "all":
      return undefined;
  }
}
