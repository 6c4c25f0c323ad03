import { isRecord } from "../../base/json.js";
import { type FieldPath, formatPath, valueAt } from "../../base/path.js";
import { membersAt, unlessEmpty } from "../../facts/defaults/derivation.js";
import type { Release } from "../../facts/updates/index.js";
import { memberSchema, withDefaults } from "../../schema/defaults.js";
import type { RenderedSchema } from "../../schema/types.js";
import type { RuleProblem } from "../cel-rules.js";
import { isRefusal, type Problem } from "../problem.js";
import { findMistakes } from "../schema/check.js";
import type { Subject } from "../subject.js";
import { differences } from "./differences.js";
import { isUnchanged, type Pair, pairAt } from "./history.js";
import { hasStatusSubresource } from "./server-side.js";
import { asOldValue, describeChange, MAKE_ANEW, outermost } from "./wording.js";

/** The gate CRDValidationRatcheting came with 1.28, and is on since 1.30. */
const ratchets = ({ minor = Number.POSITIVE_INFINITY, gates }: Release): boolean =>
  minor >= (gates === "all" ? 28 : 30);

/** All the problems of a custom resource as a change to `previous`. */
export async function judgeCustom(subject: Subject, release: Release): Promise<Problem[]> {
  const { root } = subject.schema.matcher;
  const top = { schema: root, now: asValidated(subject.value, subject), old: asValidated(subject.previous, subject) };
  const ofSchema = subject.problems
    .filter(({ code }) => code !== "cel-rule" && code !== "unchecked")
    .map((problem) => (ratchets(release) && isRatcheted(problem, top, subject) ? asOldValue(problem) : problem));
  if (!subject.schema.hasRules) return ofSchema;

  const { checkRulesOfValue } = await import("../cel-rules.js");
  const unknown = [...subject.unresolved, ...(subject.previousUnresolved ?? [])].map((path) => ({ path }));
  const known = [...ofSchema.filter(isRefusal), ...unknown];
  const failures = checkRulesOfValue(root, top.now, known, (path) => pairAt(top, path).old);
  const ofRules = failures.map((failure) => judgeFailure(failure, top, subject, release));
  return [...ofSchema, ...ofRules, ...statusWarnings(top, failures, subject)];
}

/**
 * With a status subresource an update keeps the stored status. That is known only where the previous manifest has
 * one, as an export from a cluster does.
 */
function asValidated(manifest: unknown, { schema, previous }: Subject): unknown {
  const { root } = schema.matcher;
  const status = hasStatusSubresource(root) ? unlessEmpty(membersAt(previous, "status")) : undefined;
  return { ...membersAt(pruned(withDefaults(manifest, root), root)), ...(status && { status }) };
}

/** The server reads a stored resource by today's schema, which may have lost fields. */
function pruned(value: unknown, schema: RenderedSchema | undefined): unknown {
  if (Array.isArray(value)) return value.map((item) => pruned(item, schema?.items));
  if (!isRecord(value) || !schema) return value;
  const isClosed = schema.additionalProperties === false && !schema.patternProperties;
  const known = Object.entries(value).filter(([key]) => !isClosed || memberSchema(schema, key));
  return Object.fromEntries(known.map(([key, member]) => [key, pruned(member, memberSchema(schema, key))]));
}

const SUBDOMAIN = /^[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?$/;

function isRatcheted({ path, code }: Problem, top: Pair, subject: Subject): boolean {
  const isServerSide = subject.apply?.way === "server";
  // Of the metadata, only what the CRD itself says of the name goes through its schema.
  if (path[0] === "metadata") return path[1] === "name" && SUBDOMAIN.test(String(valueAt(top.now, path)));
  // An apply must read the manifest by its types before anything is compared.
  if (code === "wrong-type") return !isServerSide && isUnchanged(top, path);
  if (code === "repeated-item") return !isServerSide && hasRepeats(subject);
  return (code === "bad-value" || code === "missing-field" || code === "condition") && isUnchanged(top, path);
}

/** The server looks for repeated items only if the stored resource has none anywhere. */
const hasRepeats = ({ schema, previous }: Subject): boolean =>
  findMistakes(schema.matcher, previous).some(({ code }) => code === "repeated-item");

/** Whether a rule on the whole resource reads a status that only the cluster knows. */
const readsStatus = (rule: string, path: FieldPath, { schema, old }: Pair): boolean =>
  path.length === 0 && hasStatusSubresource(schema) && !valueAt(old, ["status"]) && /\.\??status\b/.test(rule);

const RESTS_ON_STATUS = "rests on the `status` that the cluster holds";

function judgeFailure(failure: RuleProblem, top: Pair, subject: Subject, release: Release): Problem {
  const { path, code, message, rulePath, rule, usesOldSelf, isFalse } = failure;
  if (code === "unchecked") return failure;
  if (readsStatus(rule, rulePath, top))
    return { path, code: "risky-change", message: `${message}; that ${RESTS_ON_STATUS}` };
  if (!usesOldSelf) return isFalse && ratchets(release) && isUnchanged(top, rulePath) ? asOldValue(failure) : failure;
  const change = firstChange(top, path, subject) ?? firstChange(top, rulePath, subject);
  if (!change || pairAt(top, rulePath).old === undefined) return failure;
  return { path, code: "immutable-field", message: `${message} (${change}); to change it, ${MAKE_ANEW}` };
}

function firstChange(top: Pair, path: FieldPath, subject: Subject): string | undefined {
  const { old, now } = pairAt(top, path);
  const [first] = [...differences(old, now)].filter(([field]) => path.length > 0 || field !== "metadata");
  if (!first) return undefined;
  const below = outermost(first, old, now);
  const what = describeChange([...path, ...below], valueAt(old, below), valueAt(now, below), subject);
  return `${below.length > 0 ? `\`${formatPath(below)}\`` : "it"} ${what}`;
}

/** A rule that compares with the stored status passes here for want of one, and may not in the cluster. */
function statusWarnings(top: Pair, failures: readonly RuleProblem[], subject: Subject): Problem[] {
  const rules = (top.schema?.["x-kubernetes-validations"] ?? []) as { rule?: string; message?: string }[];
  const changed = [...differences(valueAt(top.old, ["spec"]), valueAt(top.now, ["spec"]))];
  return rules.flatMap(({ rule = "", message = rule }): Problem[] => {
    const comparesSpec = /oldSelf\.spec\b/.test(rule) && readsStatus(rule, [], top);
    // A rule that names fields of the spec is about those alone.
    const named = [...rule.matchAll(/oldSelf\.spec\.(\w+)/g)].map(([, field]) => field);
    const first = changed.find(([field]) => named.length === 0 || named.includes(String(field)));
    if (!comparesSpec || !first || failures.some((failure) => failure.rule === rule)) return [];
    const path = ["spec", ...first];
    const what = describeChange(path, valueAt(top.old, path), valueAt(top.now, path), subject);
    return [{ path, code: "risky-change", message: `${what}, and the rule "${message}" ${RESTS_ON_STATUS}` }];
  });
}
