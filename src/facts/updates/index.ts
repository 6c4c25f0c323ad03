import { groupKind, type KindName } from "../../api/kind-name.js";
import { member } from "../../base/path.js";
import { CLUSTER_RULES } from "./cluster.js";
import { NETWORKING_RULES } from "./networking.js";
import { POD_RULES } from "./pods.js";
import type { UpdateRule, UpdateRules } from "./rule.js";
import { SCHEDULING_RULES } from "./scheduling.js";
import { STANDING_RULES, type StandingRule } from "./standing.js";
import { STORAGE_RULES } from "./storage.js";
import verified from "./verified.json" with { type: "json" };
import { JOB_RULES, WORKLOAD_RULES } from "./workloads.js";

export const UPDATE_RULES: UpdateRules = {
  ...WORKLOAD_RULES,
  ...JOB_RULES,
  ...POD_RULES,
  ...STORAGE_RULES,
  ...NETWORKING_RULES,
  ...CLUSTER_RULES,
  ...SCHEDULING_RULES,
};

export type Gates = "default" | "all";

/** What a server did with a rule's witness: refused it, accepted it, or could not be asked, as without the field. */
export type Answer = "x" | "o" | ".";

/** verified.json, which `npm run measure` writes. */
export interface UpdateVerification {
  formatVersion: 1;
  minors: number[];
  /** By rule, one answer for each of `minors`. */
  rules: Record<string, Record<Gates, string>>;
}

export const VERIFIED_UPDATES = verified as UpdateVerification;

export interface Release {
  /** Undefined where it is not known, as for a cluster's collection. */
  minor: number | undefined;
  gates: Gates;
}

/** An unknown release is taken to be any of the newest few. */
const MINORS_IN_USE = 4;

/** The positions of the measured minors that speak for a release. */
function witnessesFor(minor: number | undefined): number[] {
  const { minors } = VERIFIED_UPDATES;
  if (minor === undefined) return [...minors.keys()].slice(-MINORS_IN_USE);
  const nearest = [minors.findLastIndex((each) => each <= minor), minors.findIndex((each) => each >= minor)];
  return nearest.filter((position) => position >= 0);
}

/** Whether a server refused a rule's witness, and none accepted it. */
function isRefusedIn(name: string, { minor, gates }: Release): boolean {
  const answers = witnessesFor(minor).map((at) => member(VERIFIED_UPDATES.rules, name)?.[gates][at]);
  return answers.includes("x") && !answers.includes("o");
}

/** The rules of a kind that hold in a release, in their order. A refusal needs proof; what loosens, only no disproof. */
export function updateRulesFor(kindName: KindName, release: Release): UpdateRule[] {
  const kind = groupKind(kindName);
  return Object.entries(UPDATE_RULES)
    .filter(([name, rule]) => rule.kind === kind && isRefusedIn(name, release) === (rule.verdict === "refused"))
    .map(([, rule]) => rule);
}

export function standingRulesFor(kindName: KindName, release: Release): StandingRule[] {
  return Object.entries(STANDING_RULES)
    .filter(([name, rule]) => (rule.isAnyKind || rule.kind === groupKind(kindName)) && !isRefusedIn(name, release))
    .map(([, rule]) => rule);
}
