import { NEWEST_RUN, OLDEST_RUN, type Rule, type Table } from "./rule.js";

/** A rule, and the one place that it is about. */
export interface Fact {
  /** `core.PodSpec`, or `autoscaling/v2.MetricSpec` for one version only. */
  type: string;
  /** Field names, `[]` and `*`. */
  path: string[];
  rule: Rule;
}

const OWN_DEFINITION =
  /^io\.k8s\.(?:api|(?:kubernetes|apimachinery|apiextensions-apiserver|kube-aggregator)\.pkg\.apis?)\.(?:([a-z]+)\.)?(v\d\w*)\.(\w+)$/;

/** The two ways in which a table names one of Kubernetes' own definitions; undefined for any other definition. */
export function typeKeys(definition: string): [anyVersion: string, thisVersion: string] | undefined {
  const [, group = "core", version, type] = OWN_DEFINITION.exec(definition) ?? [];
  return type ? [`${group}.${type}`, `${group}/${version}.${type}`] : undefined;
}

/** "a.{b,c}" is "a.b" and "a.c". */
function expandBraces(place: string): string[] {
  const innermost = /\{([^{}]*)\}/.exec(place);
  if (!innermost) return [place];
  const [before, after] = [place.slice(0, innermost.index), place.slice(innermost.index + innermost[0].length)];
  return [...new Set((innermost[1] ?? "").split(",").flatMap((choice) => expandBraces(before + choice + after)))];
}

export const parsePath = (path: string): string[] => path.match(/\[\]|[^.[]+/g) ?? [];

export function factAt(place: string, rule: Rule): Fact {
  const [group, type, ...path] = parsePath(place);
  return { type: `${group}.${type}`, path, rule };
}

export function factsOf(table: Table): Fact[] {
  return Object.entries(table).flatMap(([places, rules]) =>
    expandBraces(places).flatMap((place) => [rules].flat().map((rule) => factAt(place, rule))),
  );
}

export function holdsFor({ minors: [first, last] = [OLDEST_RUN, NEWEST_RUN] }: Rule, minor: number): boolean {
  return first <= minor && minor <= last;
}
