import { isRecord } from "../base/json.js";
import { type FieldPath, formatPath, isWithin, valueAt, valuesIn } from "../base/path.js";
import type { Place } from "../inputs/manifest.js";
import { isEncrypted } from "../inputs/sops.js";
import { expand, hasDefault, type Part, parseReferences, type Use, usesIn } from "./envsubst.js";
import { rewritten } from "./go-yaml.js";
import type { Traced } from "./repository.js";

export interface Variable {
  /** Undefined if it is set, but encrypted or itself unknown. */
  value: string | undefined;
  isSecret?: boolean | undefined;
  /** Where the repository sets it. */
  locate?(): Place;
}

export type Variables = ReadonlyMap<string, Variable>;

/** What happens to the variables of one build. */
export interface Substitution {
  /** "flux" where Flux is known to substitute, "none" where nothing does, and "maybe" where the repository does not tell. */
  by: "flux" | "maybe" | "none";
  variables: Variables;
  /** What a variable is that has neither a value nor a default. */
  unset: "unknown" | "empty" | "fault";
}

export const MAYBE_SUBSTITUTED: Substitution = { by: "maybe", variables: new Map(), unset: "unknown" };
export const NOT_SUBSTITUTED: Substitution = { by: "none", variables: new Map(), unset: "unknown" };

/** A document after decryption and substitution, as far as those can be known. */
export interface Substituted {
  document: Traced;
  unknown: FieldPath[];
  unset: { path: FieldPath; name: string }[];
  /** The texts that came from a Secret. */
  secrets: string[];
  /** The fields that a variable made a number, a boolean or a list, as `formatPath` writes them. */
  retyped: string[];
  /** Why Flux fails on it. */
  faults: { path: FieldPath; message: string }[];
}

/** Stands for a value that only the cluster has. Whatever a chart puts it in is not checked. */
export const ABSENT_VALUE = "only-in-the-cluster";

const HIDDEN = new RegExp(`ENC\\[AES256_GCM,|${ABSENT_VALUE}`, "i");
const OPT_OUT = "kustomize.toolkit.fluxcd.io/substitute";

/** `unresolved` are the variables that the resources on the way here were left with, and may have handed on. */
export function substitute(source: Traced, substitution: Substitution, unresolved: readonly string[]): Substituted {
  const hasOptedOut = ["labels", "annotations"].some(
    (field) => valueAt(source.value, ["metadata", field, OPT_OUT]) === "disabled",
  );
  return new Substituter(source, hasOptedOut ? NOT_SUBSTITUTED : substitution, unresolved).run();
}

const MARKED = new RegExp(`\\$|${HIDDEN.source}`, "i");

/** False for most resources, which then need no closer look. */
function hasMarkedText(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return typeof value === "string" && MARKED.test(value);
  for (const key in value) if (MARKED.test(key) || hasMarkedText((value as Record<string, unknown>)[key])) return true;
  return false;
}

class Substituter {
  private readonly result: Substituted;
  private readonly isSops: boolean;
  private readonly setElsewhere: { path: FieldPath; locate(): Place }[] = [];

  constructor(
    private readonly source: Traced,
    private readonly substitution: Substitution,
    private readonly unresolved: readonly string[],
  ) {
    this.result = { document: source, unknown: [], unset: [], secrets: [], retyped: [], faults: [] };
    this.isSops = isRecord(valueAt(source.value, ["sops"]));
  }

  run(): Substituted {
    const { source, setElsewhere } = this;
    if (!this.isSops && !hasMarkedText(source.value)) return this.result;
    const withoutSops = ({ sops: _, ...rest }: Record<string, unknown>): unknown => rest;
    const value = this.visit(this.isSops ? withoutSops(source.value as Record<string, unknown>) : source.value, []);
    if (value === source.value) return this.result;
    const locate = (path: FieldPath): Place =>
      setElsewhere.find((each) => isWithin(path, each.path))?.locate() ?? source.locate(path);
    return { ...this.result, document: { ...source, value, locate } };
  }

  /** What does not change is not copied: many clusters share one build. */
  private visit(value: unknown, path: FieldPath): unknown {
    if (typeof value === "string") return this.visitText(value, path, false);
    if (Array.isArray(value)) {
      const items = value.map((item, index) => this.visit(item, [...path, index]));
      return items.every((item, index) => item === value[index]) ? value : items;
    }
    if (!isRecord(value)) return value;
    const members = Object.entries(value).map(([written, member]) => {
      const key = String(this.visitText(written, [...path, written], true));
      return [key, this.visit(member, [...path, key])] as const;
    });
    const isSame = members.every(([key, member]) => Object.hasOwn(value, key) && value[key] === member);
    return isSame ? value : Object.fromEntries(members);
  }

  private visitText(text: string, path: FieldPath, isKey: boolean): unknown {
    if ((this.isSops && isEncrypted(text)) || HIDDEN.test(text)) return this.leave(text, path);
    const { by, variables } = this.substitution;
    if (!text.includes("${") && !(by === "flux" && text.includes("$$"))) return text;
    const handedOn = this.unresolved.find((name) => text.toLowerCase().includes(`\${${name.toLowerCase()}`));
    const parts = parseReferences(text);
    const uses = Array.isArray(parts) ? usesIn(parts) : [];
    if (by === "none" && !uses.some(({ name }) => variables.has(name)))
      return handedOn ? this.leave(text, path, handedOn) : text;
    if (parts === "bad" && by === "flux")
      this.fail(path, `Flux cannot read a \${…} here; write $\${ to keep it as text`);
    if (!Array.isArray(parts)) return this.leave(text, path);
    const hasSecret = uses.some(({ name }) => variables.get(name)?.isSecret);
    // A key is a part of every finding's path, so it cannot be masked.
    if (expand(parts, (use) => this.lookUp(use)) === undefined || (isKey && hasSecret))
      return this.leaveUnset(text, path, uses);
    return this.fill(text, path, parts, hasSecret);
  }

  private lookUp(use: Use): string | undefined {
    const { variables, unset } = this.substitution;
    const variable = variables.get(use.name);
    if (variable || this.unresolved.includes(use.name)) return variable?.value;
    return hasDefault(use) || unset === "empty" ? "" : undefined;
  }

  private leaveUnset(text: string, path: FieldPath, uses: readonly Use[]): string {
    const { variables, unset } = this.substitution;
    const name = uses.find((use) => this.lookUp(use) === undefined)?.name;
    if (!name || unset !== "fault" || variables.has(name) || this.unresolved.includes(name))
      return this.leave(text, path, name ?? uses[0]?.name);
    this.fail(path, `${name} is not set by postBuild, and has no default; write $\${ to keep it as text`);
    return this.leave(text, path);
  }

  private fill(text: string, path: FieldPath, parts: readonly Part[], hasSecret: boolean): unknown {
    const { by, variables } = this.substitution;
    const filled = (quote: (kept: string) => string): string => expand(parts, (use) => this.lookUp(use), quote) ?? "";
    const [only] = parts;
    const locate = parts.length === 1 && typeof only === "object" && variables.get(only.name)?.locate;
    const parsed = rewritten(text, typeof path.at(-1) === "number", filled);
    if (!parsed && by === "flux") {
      this.fail(
        path,
        "is no YAML once its variable is filled in, since Flux drops the quotes; put quotes in the value",
      );
      return this.leave(text, path);
    }
    const value = parsed ? parsed.value : filled(String);
    if (locate) this.setElsewhere.push({ path, locate });
    if (typeof value !== "string") this.result.retyped.push(formatPath(path));
    if (hasSecret) this.keepSecret(value, parts);
    return value;
  }

  private keepSecret(value: unknown, parts: readonly Part[]): void {
    const { variables } = this.substitution;
    const own = usesIn(parts).flatMap(
      ({ name }) => (variables.get(name)?.isSecret && variables.get(name)?.value) || [],
    );
    this.result.secrets.push(...own, ...scalarTexts(value));
  }

  private leave(text: string, path: FieldPath, name?: string): string {
    this.result.unknown.push(path);
    if (name) this.result.unset.push({ path, name });
    return text;
  }

  private fail(path: FieldPath, message: string): void {
    this.result.faults.push({ path, message });
  }
}

export function scalarTexts(value: unknown): string[] {
  if (typeof value === "object") return Object.values(value ?? {}).flatMap(scalarTexts);
  return value === "" || value === undefined ? [] : [String(value)];
}

/** Where a chart's values hold one of these variables, or something encrypted. */
export function unknownValues(values: readonly Traced[], unresolved: readonly string[]): FieldPath[] {
  const marks = [...unresolved.map((name) => `\${${name}`), "ENC[", ABSENT_VALUE];
  const isUnknown = (value: unknown): boolean =>
    typeof value === "string" && marks.some((mark) => value.includes(mark));
  return values.flatMap(({ value }) => [...valuesIn(value)].flatMap(([path, each]) => (isUnknown(each) ? [path] : [])));
}
