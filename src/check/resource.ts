import { at } from "../base/errors.js";
import { isRecord } from "../base/json.js";
import { LIMITS } from "../base/limits.js";
import { nearest } from "../base/spelling.js";
import type { KindLifecycle } from "../model/lifecycle.js";
import { type KindName, kindKey } from "../model/replacement.js";
import { parseApiVersion } from "../model/types.js";
import type { Catalog, KindSchema } from "./catalog.js";
import type { InputCrds } from "./input-crds.js";
import { isNamedBy, missingKind } from "./missing-kind.js";
import type { Problem } from "./problem.js";
import { checkSchema } from "./schema/check.js";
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
}

/** The problems of a resource at one step, or that its kind has no schema there and is waived. */
export type Verdict = Problem[] | "waived";

/** One verdict for each step. */
export async function judge(value: unknown, context: CheckContext): Promise<Verdict[]> {
  const untyped = typeProblems(value);
  if (untyped.length > 0) return context.steps.map(() => untyped);
  const name = value as KindName;
  const key = kindKey(name);
  const own = await context.crds.group(parseApiVersion(name.apiVersion).group);
  const fault = own?.kinds.has(key) ? undefined : own?.faults.get(name.kind);
  if (fault)
    return context.steps.map(() => [{ path: ["kind"], code: "bad-crd", message: `its CRD is unusable: ${fault}` }]);

  const verdicts: Verdict[] = [];
  let last: { schema: KindSchema; problems: Problem[] } | undefined;
  for (const step of context.steps) {
    const catalogs = [...(own ? [own.kinds] : []), context.added, step.kinds];
    const schema = await catalogs
      .find((catalog) => catalog.has(key))
      ?.get(key)
      ?.schema();
    if (schema && schema !== last?.schema) {
      const problems = await problemsOf(value, schema);
      last = { schema, problems: (await asOtherVersion(name, problems, catalogs)) ?? problems };
    }
    verdicts.push(schema && last ? last.problems : withoutSchema(name, step, context, own?.kinds));
  }
  return verdicts;
}

async function problemsOf(value: unknown, { origin, matcher, hasRules }: KindSchema): Promise<Problem[]> {
  if (isDeeperThan(LIMITS.nesting, value))
    return [
      {
        path: [],
        code: "bad-value",
        message: `is nested more than ${LIMITS.nesting} deep, which is too deep to check`,
      },
    ];
  const problems = at(origin, () => checkSchema(matcher, value));
  if (!hasRules) return problems;
  // CEL takes longer to load than all the rest, and most runs need none.
  const { checkRules } = await import("./cel/rules.js");
  return [...problems, ...checkRules(matcher.root, value, problems)];
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((each) => isDeeperThan(levels - 1, each));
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

function withoutSchema(name: KindName, step: Step, context: CheckContext, own: Catalog | undefined): Verdict {
  if (context.waive.some((waiver) => isNamedBy(waiver, name))) return "waived";
  const problem = missingKind(name, {
    step: step.name,
    builtIn: [...step.kinds.values()],
    added: [...context.added.values(), ...(own?.values() ?? [])],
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
