import { groupOf, type KindName } from "../../api/kind-name.js";
import { minorNumber } from "../../api/versions.js";
import { isRecord } from "../../base/json.js";
import { textAt } from "../../base/path.js";
import { goTypeOf } from "../../facts/defaults/stored.js";
import { lossOnDeletion } from "../../facts/updates/data-loss.js";
import type { Release } from "../../facts/updates/index.js";
import { dependsOn, isRefusal, type Problem } from "../problem.js";
import { findMistakes } from "../schema/check.js";
import { refuseTooDeep } from "../schema/passes.js";
import type { Revision, Subject } from "../subject.js";
import { judgeBuiltIn } from "./builtin.js";
import { judgeCustom } from "./custom.js";
import { exportedMetadata } from "./metadata.js";

/** Judges a resource as a change to `previous`, given the problems that it would have as a create. */
export async function judgeUpdate(given: Subject): Promise<Revision | undefined> {
  const previous = comparable(given);
  if (!previous) return undefined;
  const subject = { ...given, previous };
  const release = releaseOf(subject);
  const judged = isBuiltIn(subject) ? await judgeBuiltIn(subject, release) : await judgeCustom(subject, release);
  const problems = [...judged, ...exportedMetadata(subject)];
  return { problems: subject.apply?.replaces ? whenReplaced(problems, subject) : problems };
}

/** A cluster's collection says which release it runs. A project's does not. */
function releaseOf({ step, context }: Subject): Release {
  const [anyKind] = step.kinds.values();
  const minor = minorNumber(textAt(anyKind?.collection, "facts", "release") ?? step.name ?? "");
  return { minor: Number.isNaN(minor) ? undefined : minor, gates: context.gates };
}

const isBuiltIn = ({ value, served }: Subject): boolean =>
  goTypeOf(value) !== undefined || served.collection?.type === "release" || !groupOf(value).includes(".");

/**
 * The previous manifest in this one's version. Nothing can be compared with one that does not decode: it was never
 * stored, or its version has other fields and a conversion that only the cluster knows.
 */
function comparable(subject: Subject): KindName | undefined {
  const { previous, value, schema, previousUnresolved = [] } = subject;
  if (!isRecord(previous) || previous.kind !== value.kind || isTooDeep(subject)) return undefined;
  const relabelled = { ...previous, apiVersion: value.apiVersion, kind: value.kind };
  // A CRD may have lost or retyped a field since its resource was stored.
  if (previous.apiVersion === value.apiVersion && !isBuiltIn(subject)) return relabelled;
  const isUndecodable = (mistake: Problem): boolean =>
    (mistake.code === "wrong-type" || (mistake.code === "unknown-field" && previous.apiVersion !== value.apiVersion)) &&
    !previousUnresolved.some((path) => dependsOn(mistake, path));
  return findMistakes(schema.matcher, relabelled).some(isUndecodable) ? undefined : relabelled;
}

const isTooDeep = (subject: Subject): boolean =>
  refuseTooDeep({ ...subject, value: subject.previous as KindName }) !== undefined;

/** What cannot be changed is deleted and created, so the manifest must then pass as a create. */
function whenReplaced(ofUpdate: readonly Problem[], subject: Subject): readonly Problem[] {
  const [cause] = ofUpdate
    .filter(({ code }) => code === "immutable-field" || code === "risky-change")
    .sort(refusalsFirst);
  if (!cause) return ofUpdate;
  const loss = lossOnDeletion(subject.previous);
  const isSure = isRefusal(cause);
  const kept = isSure ? subject.problems : ofUpdate.filter(({ code }) => code !== "risky-change");
  if (!loss) return kept;
  const replaced = isSure ? "cannot be changed in place, so" : "may not be changeable in place, and then";
  const message = `${replaced} the deployer deletes and recreates the ${subject.value.kind}, ${loss}; back it up, or undo the change`;
  return [...kept, { path: cause.path, code: "data-loss", message }];
}

const refusalsFirst = (a: Problem, b: Problem): number => Number(isRefusal(b)) - Number(isRefusal(a));
