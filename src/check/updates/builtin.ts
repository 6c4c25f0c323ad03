import { type FieldPath, formatPath, isWithin, overlapsAny, valueAt } from "../../base/path.js";
import type { Members } from "../../facts/defaults/derivation.js";
import { byValue } from "../../facts/defaults/quantities.js";
import { asStored } from "../../facts/defaults/stored.js";
import { type Release, standingRulesFor, updateRulesFor, VERIFIED_UPDATES } from "../../facts/updates/index.js";
import { prepareService } from "../../facts/updates/services.js";
import { identityOf } from "../../schema/values.js";
import { runNamedChecks } from "../named/run.js";
import { isRefusal, type Problem } from "../problem.js";
import { findMistakes } from "../schema/check.js";
import type { Subject } from "../subject.js";
import { brokenRules } from "./changes.js";
import { differences } from "./differences.js";
import { merge } from "./merge.js";
import { asOldValue } from "./wording.js";

/** All the problems of a built-in object as a change to `previous`. */
export async function judgeBuiltIn(subject: Subject, release: Release): Promise<Problem[]> {
  const { value, previous, schema, apply } = subject;
  const store = (manifest: unknown): unknown => asStored(manifest, release.minor ?? Number.POSITIVE_INFINITY, byValue);
  const from = store(previous);
  const merged = merge(
    { written: previous, stored: from, wanted: value },
    schema.matcher.root,
    apply?.way === "server",
  );
  const sent = value.kind === "Service" ? prepareService(from, merged as Members) : merged;
  const to = store(sent);

  const unknown = unknownValues(subject);
  const known = (paths: Iterable<FieldPath>): FieldPath[] => [...paths].filter((path) => !overlapsAny(path, unknown));
  const problems = await revalidated(subject, sent, known(differences(store(value), to)));
  const standing = problems.map((problem) => (isLetStand(problem, subject, release) ? asOldValue(problem) : problem));

  const mistaken = standing.filter(isRefusal).map(({ path }) => path);
  const paths = known(differences(from, to)).filter((path) => !overlapsAny(path, mistaken));
  const broken = brokenRules({ from, to, paths }, updateRulesFor(value, release), subject);
  // What is made anew has no leftovers.
  const told = broken.some(isRefusal) ? standing.filter(({ code }) => code !== "immutable-field") : standing;
  return [...told, ...(isMeasured(release) ? broken : broken.map(unproved))];
}

/** The server fills in each from the other. */
const CLAIM_SOURCES: FieldPath[] = [
  ["spec", "dataSource"],
  ["spec", "dataSourceRef"],
];

function unknownValues({ unresolved, previousUnresolved = [] }: Subject): FieldPath[] {
  const paths = [...unresolved, ...previousUnresolved];
  return paths.flatMap((path) => {
    if (path[0] === "stringData") return [path, ["data", ...path.slice(1)]];
    return CLAIM_SOURCES.some((source) => isWithin(path, source)) ? CLAIM_SOURCES : [path];
  });
}

const isMeasured = ({ minor }: Release): boolean => minor === undefined || minor >= (VERIFIED_UPDATES.minors[0] ?? 0);

/** No server as old as this release was asked. */
const unproved = (problem: Problem): Problem => ({ ...problem, code: "risky-change" });

async function refusalsOf(manifest: unknown, { schema: { matcher } }: Subject): Promise<Map<string, Problem>> {
  const mistakes = findMistakes(matcher, manifest);
  const problems = [...mistakes, ...(await runNamedChecks(matcher.root, manifest, mistakes))];
  return new Map(problems.filter(isRefusal).map((problem) => [fingerprint(problem), problem]));
}

const fingerprint = ({ path, code }: Problem): string => `${formatPath(path)} ${code}`;

/**
 * The server validates the merged object, and not the manifest. Where the two differ, at `leftovers`, that can bring
 * new problems and take others away.
 */
async function revalidated(subject: Subject, sent: unknown, leftovers: readonly FieldPath[]): Promise<Problem[]> {
  if (leftovers.length === 0) return [...subject.problems];
  const [alone, merged] = [await refusalsOf(subject.value, subject), await refusalsOf(sent, subject)];
  const isMended = (problem: Problem): boolean => alone.has(fingerprint(problem)) && !merged.has(fingerprint(problem));
  const added = [...merged.values()].flatMap((problem) => {
    const compared = [problem.path.slice(0, -1), ...(problem.related ?? [])];
    const cause = leftovers.find((path) => overlapsAny(path, compared));
    return alone.has(fingerprint(problem)) || !cause ? [] : [causedByLeftover(problem, cause, subject)];
  });
  return [...subject.problems.filter((problem) => !isMended(problem)), ...added];
}

function causedByLeftover({ path, message }: Problem, cause: FieldPath, { value }: Subject): Problem {
  const length = [...cause.keys()].find((depth) => (valueAt(value, cause.slice(0, depth + 1)) ?? null) === null);
  const leftover = formatPath(cause.slice(0, (length ?? cause.length) + 1));
  return {
    path,
    code: "immutable-field",
    message:
      `${message.replace(/\.$/, "")}; the server filled in \`${leftover}\` before, and an apply leaves it there: ` +
      "write it down in one deploy and remove it in the next, or delete the resource first",
  };
}

function isLetStand(problem: Problem, { value, previous }: Subject, release: Release): boolean {
  if (!isRefusal(problem) || problem.code === "unknown-field" || problem.code === "wrong-type") return false;
  const [old, now] = [previous, value].map((side) => valueAt(side, problem.path));
  return standingRulesFor(value, release).some(({ at, only, isCreateOnly }) => {
    const isCovered = at.test(formatPath(problem.path)) && (only?.test(String(now)) ?? true);
    return isCovered && (isCreateOnly ? problem.code === "condition" : identityOf(old) === identityOf(now));
  });
}
