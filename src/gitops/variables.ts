import { isRecord } from "../base/json.js";
import { type FieldPath, formatPath, isWithin, valueAt } from "../base/path.js";
import type { Place } from "../inputs/manifest.js";
import { isEncrypted } from "../inputs/sops.js";
import { scanDocuments, YamlFailure } from "../yaml/documents.js";
import type { Traced } from "./repository.js";

export interface Variable {
  /** Undefined if it is set, but encrypted or itself unknown. */
  value: string | undefined;
  /** Where the repository sets it. */
  locate?(): Place;
}

export type Variables = ReadonlyMap<string, Variable>;

/** A document after decryption and substitution, as far as those can be known. */
export interface Substituted {
  document: Traced;
  unknown: FieldPath[];
  /** The fields that a variable made a number, a boolean or a list, as `formatPath` writes them. */
  retyped: Set<string>;
}

/** `$${`, which stands for `${`, or `${…}` with one level of variables in its default. */
const REFERENCE = /\$\$\{|\$\{((?:[^{}]|\{[^{}]*\})*)\}/g;
const NAME_AND_DEFAULT = /^([A-Za-z_]\w*)(?::?[=-](.*))?$/s;
const OPT_OUT = "kustomize.toolkit.fluxcd.io/substitute";

/** Undefined if a variable has no value, or goes through a function such as `${NAME/a/b}`. */
export function expand(text: string, variables: Variables): string | undefined {
  let isKnown = true;
  const expanded = text.replace(REFERENCE, (_, body: string | undefined) => {
    const value = body === undefined ? "${" : variableValue(body, variables);
    if (value === undefined) isKnown = false;
    return value ?? "";
  });
  return isKnown ? expanded : undefined;
}

function variableValue(body: string, variables: Variables): string | undefined {
  const [, name = "", fallback] = NAME_AND_DEFAULT.exec(body) ?? [];
  const variable = variables.get(name);
  const isUnset = variable === undefined || variable.value === "";
  return isUnset && fallback !== undefined ? expand(fallback, variables) : variable?.value;
}

/** Flux writes a resource with no quotes that it does not need, substitutes in that text, and parses it again. */
function reparsed(original: string, expanded: string): unknown {
  const needsQuotes = !original.startsWith("${") || /\n|: | #/.test(original);
  if (needsQuotes || expanded.includes("\n")) return expanded;
  const [parsed] = scanDocuments("", `value: ${expanded}`);
  return !parsed || parsed instanceof YamlFailure ? expanded : valueAt(parsed.value, ["value"]);
}

export function substitute(source: Traced, variables: Variables): Substituted {
  const isSops = isRecord(valueAt(source.value, ["sops"]));
  const hasOptedOut = ["labels", "annotations"].some(
    (field) => valueAt(source.value, ["metadata", field, OPT_OUT]) === "disabled",
  );
  const unknown: FieldPath[] = [];
  const retyped = new Set<string>();
  const setElsewhere: { path: FieldPath; locate(): Place }[] = [];

  function visitText(text: string, path: FieldPath): unknown {
    const isHidden = isSops && isEncrypted(text);
    if (!isHidden && (hasOptedOut || !text.includes("${"))) return text;
    const expanded = isHidden ? undefined : expand(text, variables);
    if (expanded === undefined) {
      unknown.push(path);
      return text;
    }
    const locate = variables.get(/^\$\{(\w+)[^{}]*\}$/.exec(text)?.[1] ?? "")?.locate;
    if (locate) setElsewhere.push({ path, locate });
    const value = reparsed(text, expanded);
    if (typeof value !== "string") retyped.add(formatPath(path));
    return value;
  }

  function visit(value: unknown, path: FieldPath): unknown {
    if (typeof value === "string") return visitText(value, path);
    if (Array.isArray(value)) return value.map((item, index) => visit(item, [...path, index]));
    if (!isRecord(value)) return value;
    const members = Object.entries(value).filter(([key]) => !(isSops && path.length === 0 && key === "sops"));
    return Object.fromEntries(
      members.map(([written, member]) => {
        const key = String(visitText(written, [...path, written]));
        return [key, visit(member, [...path, key])];
      }),
    );
  }

  const value = visit(source.value, []);
  const locate = (path: FieldPath): Place =>
    setElsewhere.find((each) => isWithin(path, each.path))?.locate() ?? source.locate(path);
  return { document: { ...source, value, locate }, unknown, retyped };
}
