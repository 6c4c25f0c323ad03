// What a release has only behind a feature gate or `--runtime-config`. docs/gates.md has the policy.

import { minorNumberOf } from "../../api/announcements.js";
import { groupOf, type KindName, kindKey } from "../../api/kind-name.js";
import { series } from "../../base/text.js";
import type { CollectionIndex } from "../../indexes/indexes.js";
import { parsePath } from "../places.js";
import type { MeasuredGates, Switched, Treatment } from "./data.js";
import measured from "./gates.json" with { type: "json" };

/** The first later release that was seen to have it on. */
interface Prospect {
  /** Such as "1.35". */
  onFrom?: string;
  /** The minors just before `onFrom` were not measured, and may have it on too. */
  mayBeOnSooner?: true;
}

export interface KindGate extends Prospect {
  effect: "unserved";
  /** The version of the kind that `onFrom` serves. */
  onAs?: string;
}

export interface FieldGate extends Prospect, Treatment {
  /** Field names, `[]` and `*`. */
  steps: readonly string[];
}

export type Gate = KindGate | FieldGate;

/** Reads the measurements, for any release. */
export class Gates {
  constructor(private readonly data: MeasuredGates) {}

  /** Undefined if a stock server of the release serves the kind, or if that is not certain. */
  ofKind(release: string | undefined, name: KindName): KindGate | undefined {
    const minor = this.minorOf(release);
    if (minor === undefined || !this.isKindOff(name, minor)) return undefined;
    const versions = this.data.kinds
      .map(({ kind: key, on }) => ({ ...parseKindKey(key), first: on.find((each) => each >= minor) }))
      .filter((other) => other.kind === name.kind && groupOf(other) === groupOf(name));
    const first = this.data.minors.find((each) => versions.some((version) => version.first === each));
    const onAs = versions.find((version) => first !== undefined && version.first === first)?.apiVersion;
    return { effect: "unserved", ...this.prospect(first, minor), ...(onAs && { onAs }) };
  }

  ofFields(release: string | undefined, name: KindName): FieldGate[] {
    const [minor, key] = [this.minorOf(release), kindKey(name)];
    if (minor === undefined) return [];
    return this.data.fields
      .filter((gate) => this.isOff(gate, minor) && gate.kinds.includes(key))
      .map(({ field, path, kinds, on, off, ...treatment }) => {
        const first = on.find((each) => each > minor);
        return { ...treatment, steps: parsePath(path), ...this.prospect(first, minor) };
      });
  }

  /** Nothing is said of releases before the oldest measured one: some of them served even alphas. */
  private minorOf(release: string | undefined): number | undefined {
    const [minor, [oldest]] = [minorNumberOf(release), this.data.minors];
    return minor !== undefined && oldest !== undefined && minor >= oldest ? minor : undefined;
  }

  /** Between two measured minors, it is off if the later has it off and the earlier does not have it on. */
  private isOff({ on, off }: Switched, minor: number): boolean {
    const below = this.data.minors.findLast((each) => each <= minor) ?? 0;
    const above = this.data.minors.find((each) => each >= minor);
    return above !== undefined && off.includes(above) && (above === below || !on.includes(below));
  }

  private isKindOff(name: KindName, minor: number): boolean {
    const { minors, kinds } = this.data;
    const known = kinds.find(({ kind }) => kind === kindKey(name));
    if (minors.includes(minor)) return known?.off.includes(minor) === true;
    // An alpha API is never on, and since 1.24 no beta API is switched on: its kinds come on as a stable version.
    const isBuiltIn = kinds.some(({ kind }) => groupOf(parseKindKey(kind)) === groupOf(name));
    if (/alpha\d+$/.test(name.apiVersion)) return isBuiltIn;
    return /beta\d+$/.test(name.apiVersion) && known !== undefined && known.on.length === 0;
  }

  private prospect(first: number | undefined, minor: number): Prospect {
    if (first === undefined || first <= minor) return {};
    const isExact = first - 1 === minor || this.data.minors.includes(first - 1);
    return { onFrom: `1.${first}`, ...(!isExact && { mayBeOnSooner: true }) };
  }
}

function parseKindKey(key: string): KindName {
  const [apiVersion = "", kind = ""] = key.split(" ");
  return { apiVersion, kind };
}

export const GATES = new Gates(measured as MeasuredGates);

/** The release whose default gates a collection has. A cluster that serves a kind which is off by default has others. */
export function stockRelease(
  { type, name, facts }: Pick<CollectionIndex, "type" | "name" | "facts">,
  kinds: Iterable<KindName>,
): string | undefined {
  if (type === "release") return name;
  const release = type === "cluster" ? facts?.release : undefined;
  if (typeof release !== "string") return undefined;
  return [...kinds].some((kind) => GATES.ofKind(release, kind)) ? undefined : release;
}

/**
 * What is off by default about a field of a kind or, without a path, about its apiVersion. `release` is a tag or
 * `master`. `path` has only field names, and no step into a list or a map.
 */
export function offByDefault(release: string | undefined, kind: KindName, path: readonly string[] = []): Gate[] {
  const isAtPath = ({ steps }: FieldGate): boolean =>
    steps.filter((step) => step !== "[]" && step !== "*").join(".") === path.join(".");
  const ofKind = path.length === 0 ? GATES.ofKind(release, kind) : undefined;
  return ofKind ? [ofKind] : GATES.ofFields(release, kind).filter(isAtPath);
}

/** Such as "on from 1.35". Undefined where no measured release has it on. */
export function describeProspect(gate: Gate): string | undefined {
  if (!gate.onFrom) return undefined;
  const version = gate.effect === "unserved" ? ` as ${gate.onAs}` : "";
  return `on${version} from ${gate.onFrom}${gate.mayBeOnSooner ? " at the latest" : ""}`;
}

/** For those who read about a kind or a field. */
export function describeGate(gate: Gate): string {
  const prospect = describeProspect(gate);
  return `Off by default: the server ${describeEffect(gate)}.${prospect ? ` It is ${prospect}.` : ""}`;
}

function describeEffect(gate: Gate): string {
  if (gate.effect === "unserved")
    return `does not serve this version${gate.onFrom || !gate.onAs ? "" : `, but ${gate.onAs}`}`;
  const verb = gate.effect === "dropped" ? "drops" : "refuses";
  const listed = (values: unknown[]): string => series(values.map(String), "and");
  if (gate.rule) return gate.rule.title ? `takes only ${gate.rule.title}` : "has a stricter rule here";
  if (gate.values) return `${verb} ${listed(gate.values)}`;
  const others = gate.except ? `, unless it is ${series(gate.except.map(String), "or")}` : "";
  return `${verb} this field${gate.takesParent === "always" ? ", with the object that has it" : ""}${others}`;
}
