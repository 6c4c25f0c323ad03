import { isSwitchedOff } from "../api/announcements.js";
import { type KindName, kindKey, parseApiVersion } from "../api/kind-name.js";
import type { KindLifecycle } from "../api/lifecycle.js";
import { at } from "../base/errors.js";
import { isRecord } from "../base/json.js";
import { LIMITS } from "../base/limits.js";
import { type FieldPath, isWithin } from "../base/path.js";
import { nearest } from "../base/spelling.js";
import type { Catalog, KindSchema } from "./catalog.js";
import { withLastingProblems } from "./coverage.js";
import { deprecationWarnings } from "./deprecated-kind.js";
import { CRD_KIND, type InputCrds } from "./input-crds.js";
import { isNamedBy, missingKind } from "./missing-kind.js";
import { runNamedChecks } from "./named/run.js";
import { dependsOn, isWarning, type Problem, type Verdict } from "./problem.js";
import { findMistakes, withoutGuess } from "./schema/check.js";
import { code } from "./schema/wording.js";

export interface Step {
  /** Undefined where custom resources are checked without a release. */
  name: string | undefined;
  kinds: Catalog;
}

/** All that resources are checked against. */
export interface CheckContext {
  steps: readonly Step[];
  added: Catalog;
  crds: InputCrds;
  lifecycle: readonly KindLifecycle[];
  waive: readonly string[];
  ignoreMissingSchemas: boolean;
  /** Finds the kinds of an API group elsewhere. Asked only about a kind that no catalog has, and that is not waived by name. */
  lookUp?: ((name: KindName) => Promise<Catalog | undefined>) | undefined;
  /** Asks `lookUp` about kinds that are waived by name, too. */
  lookUpWaived?: boolean | undefined;
  /** Spans of a project's versions. One takes the place of `steps` for the resources of its API groups. */
  spans?: readonly Pick<CheckContext, "steps" | "lifecycle">[] | undefined;
}

/** A manifest that names its kind. */
interface Resource {
  value: KindName;
  /** Values that something fills in before the server sees them. */
  unresolved: readonly FieldPath[];
}

/** One verdict for each step. Nothing is said of the values at `unresolved`, nor of what depends on them. */
export async function judge(
  value: unknown,
  context: CheckContext,
  unresolved: readonly FieldPath[] = [],
): Promise<Verdict[]> {
  const untyped = typeProblems(value);
  if (untyped.length > 0) return context.steps.map(() => untyped);
  const name = value as KindName;
  const key = kindKey(name);
  const own = await context.crds.group(parseApiVersion(name.apiVersion).group);
  const fault = own?.kinds.has(key) ? undefined : own?.faults.get(name.kind);
  if (fault) return context.steps.map((step) => [unusableCrd(fault, own?.refused.has(name.kind) === true, step)]);

  const added = await addedCatalogs(name, context, own?.kinds);
  const resource = { value: name, unresolved };
  const verdicts: Verdict[] = [];
  let last: { schema: KindSchema; problems: Problem[] } | undefined;
  for (const step of context.steps) {
    const catalogs = [...added, step.kinds];
    const catalog = catalogs.find((each) => each.has(key));
    const served = catalog?.get(key);
    if (!catalog || !served || isSwitchedOff(name, step.name)) {
      verdicts.push(withoutSchema(name, step, context, added));
      continue;
    }
    const schema = await served.schema();
    if (schema !== last?.schema) {
      const problems = await problemsOf(resource, schema);
      last = { schema, problems: (await asOtherVersion(name, problems, catalogs)) ?? problems };
    }
    const ofCrd = isCrd(name) ? await crdProblemsBeside(last.problems, resource, step) : [];
    verdicts.push([...deprecationWarnings(served, catalog, step.name), ...last.problems, ...ofCrd]);
  }
  if (verdicts.length === 1) return verdicts;
  const coverages = context.steps.map(({ kinds }) => kinds.get(key)?.coverage);
  return withLastingProblems(verdicts, coverages);
}

/** A CRD that the server would refuse gets the finding itself, wherever CRDs are checked. Its resources get no blame. */
function unusableCrd(fault: string, isRefused: boolean, step: Step): Problem {
  const isReported = isRefused && step.kinds.has(`apiextensions.k8s.io/v1 ${CRD_KIND}`);
  return { path: ["kind"], code: isReported ? "unchecked" : "bad-crd", message: `its CRD is unusable: ${fault}` };
}

/** The catalogs that come before a step's own, in their order. */
async function addedCatalogs(name: KindName, context: CheckContext, own: Catalog | undefined): Promise<Catalog[]> {
  const given = own ? [own, context.added] : [context.added];
  const key = kindKey(name);
  const isKnown = given.some((catalog) => catalog.has(key)) || context.steps.some(({ kinds }) => kinds.has(key));
  if (isKnown || (isWaived(name, context) && !context.lookUpWaived)) return given;
  const found = await context.lookUp?.(name);
  return found ? [...given, found] : given;
}

const isWaived = (name: KindName, { waive }: CheckContext): boolean => waive.some((waiver) => isNamedBy(waiver, name));

async function problemsOf(resource: Resource, schema: KindSchema): Promise<Problem[]> {
  const { value, unresolved } = resource;
  const { origin, matcher, hasRules } = schema;
  if (isDeeperThan(LIMITS.nesting, value)) {
    const message = `is nested more than ${LIMITS.nesting} deep, which is too deep to check`;
    return [{ path: [], code: "bad-value", message }];
  }
  const mistakes = at(origin, () => findMistakes(matcher, value));
  const problems = [...mistakes.map(withoutGuess), ...(await runNamedChecks(matcher.root, value, mistakes))];
  if (hasRules) {
    // CEL takes longer to load than all the rest, and most runs need none.
    const { checkRules } = await import("./cel-rules.js");
    const unknown = unresolved.map((path): Problem => ({ path, code: "unchecked", message: "" }));
    problems.push(...checkRules(matcher.root, value, [...problems, ...unknown]));
  }
  return problems.filter((problem) => !unresolved.some((path) => dependsOn(problem, path)));
}

const isCrd = ({ apiVersion, kind }: KindName): boolean =>
  kind === CRD_KIND && apiVersion.startsWith("apiextensions.k8s.io/");

/** What the server refuses in a CRD, beyond the mistakes that its schema has found. */
async function crdProblemsBeside(known: readonly Problem[], resource: Resource, step: Step): Promise<Problem[]> {
  const { crdProblems } = await import("./crd/index.js");
  const settled = [...known.filter((problem) => !isWarning(problem)).map(({ path }) => path), ...resource.unresolved];
  // The manifest as a whole may be too deep to check.
  if (settled.some((path) => path.length === 0)) return [];
  const problems = await crdProblems(resource.value, step.name);
  return problems.filter(({ path }) => !settled.some((other) => mayFollowFrom(path, other)));
}

function mayFollowFrom(path: FieldPath, mistake: FieldPath): boolean {
  // The keywords of one schema depend on each other, as `type: array` and `items` do.
  const isInSchema = mistake.slice(0, -1).includes("openAPIV3Schema");
  const isSibling = path.length === mistake.length && isWithin(path, mistake.slice(0, -1));
  return isWithin(path, mistake) || isWithin(mistake, path) || (isInSchema && isSibling);
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (levels === 0) return true;
  for (const each of Object.values(value)) if (typeof each === "object" && isDeeperThan(levels - 1, each)) return true;
  return false;
}

/** A manifest that is sound in another version of its kind has one mistake, however many fields that upsets. */
async function asOtherVersion(
  manifest: KindName,
  problems: Problem[],
  catalogs: Catalog[],
): Promise<Problem[] | undefined> {
  const unknown = problems.find((problem) => problem.code === "unknown-field");
  if (!unknown) return undefined;
  for (const other of catalogs.flatMap((catalog) => [...catalog.values()])) {
    if (other.kind !== manifest.kind || other.apiVersion === manifest.apiVersion) continue;
    const { matcher } = await other.schema();
    if (!matcher.accepts(matcher.root, { ...manifest, apiVersion: other.apiVersion })) continue;
    return [{ ...unknown, message: `${unknown.message} (the manifest is valid as ${other.apiVersion})` }];
  }
  return undefined;
}

function withoutSchema(name: KindName, step: Step, context: CheckContext, added: Catalog[]): Verdict {
  if (isWaived(name, context)) return "waived";
  const problem = missingKind(name, {
    step: step.name,
    builtIn: [...step.kinds.values()],
    added: added.flatMap((catalog) => [...catalog.values()]),
    lifecycle: context.lifecycle,
  });
  return context.ignoreMissingSchemas && problem.code === "no-schema" ? "waived" : [problem];
}

const TYPE_FIELDS = ["apiVersion", "kind"];

/** What keeps a document from saying which kind it is. */
function typeProblems(value: unknown): Problem[] {
  const notManifest = (why: string): Problem[] => [
    { path: [], code: "not-a-manifest", message: `is not a Kubernetes manifest: ${why}` },
  ];
  if (!isRecord(value)) return notManifest("it is not a map of fields");
  const problems = TYPE_FIELDS.flatMap((field): Problem[] => {
    const given = value[field] ?? "";
    if (typeof given !== "string") return [{ path: [field], code: "wrong-type", message: "must be a string" }];
    if (given !== "") return [];
    const slip = field in value ? undefined : nearest(field, Object.keys(value));
    return slip === undefined
      ? [{ path: [field], code: "missing-field", message: "is required, but missing" }]
      : [{ path: [slip], code: "unknown-field", message: `unknown field; did you mean ${code(field)}?` }];
  });
  const missing = problems.filter((problem) => problem.code === "missing-field");
  return missing.length === TYPE_FIELDS.length ? notManifest("it has no `apiVersion` and no `kind`") : problems;
}
