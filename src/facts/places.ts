import type { Schema } from "../schema/types.js";
import type { Rule, Table } from "./rule.js";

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

/** The inverse of `factAt`. */
export const placeOf = ({ type, path }: Fact): string => [type, ...path].join(".").replaceAll(".[]", "[]");

/** The schema one step of a place below `schema`. */
export function schemaAtStep({ items, additionalProperties, properties }: Schema, step: string): Schema | undefined {
  if (step === "[]") return items;
  if (step === "*") return typeof additionalProperties === "object" ? additionalProperties : undefined;
  return properties?.[step];
}
