import { isSwitchedOff } from "../api/announcements.js";
import { groupOf, type KindName, kindKey } from "../api/kind-name.js";
import type { YamlDocument } from "../yaml/documents.js";
import type { Catalog, ServedKind } from "./catalog.js";
import type { CheckContext, Step } from "./context.js";
import { withLastingProblems } from "./coverage.js";
import { CRD_KIND } from "./input-crds.js";
import { typeProblems } from "./manifest-type.js";
import { isNamedBy, missingKind } from "./missing-kind.js";
import { runPasses } from "./passes.js";
import type { Problem, Verdict } from "./problem.js";
import type { Circumstances, Subject } from "./subject.js";
import { withVersion } from "./version-notes.js";

/** Finds a resource's schema at each step, and gives the verdict of the passes there. */
export async function judge(
  { value: manifest, origin }: Pick<YamlDocument, "value" | "origin">,
  context: CheckContext,
  circumstances: Circumstances,
): Promise<Verdict[]> {
  const untyped = typeProblems(manifest);
  if (untyped.length > 0) return context.steps.map(() => untyped);
  const value = manifest as KindName;
  const key = kindKey(value);
  const converting = context.given.crds.group(groupOf(value));
  const own = converting && (await converting);
  const fault = own?.kinds.has(key) ? undefined : own?.faults.get(value.kind);
  if (fault) return context.steps.map((step) => [unusableCrd(fault, own?.refused.has(value.kind) === true, step)]);

  const { added, guess } = await addedCatalogs(value, context, own?.kinds, key);
  const { unresolved = [], previous, previousUnresolved, secret, apply, namespace } = circumstances;
  const noted = (verdict: Verdict): Verdict => withVersion(verdict, value, added, guess, context.remedies);
  const verdicts: Verdict[] = [];
  for (const step of context.steps) {
    const catalogs = [...added, step.kinds];
    const served = catalogs.find((each) => each.has(key))?.get(key);
    if (!served || isSwitchedOff(value, step.name)) {
      verdicts.push(noted(withoutSchema(value, step, context, added)));
      continue;
    }
    const schema = await served.schema();
    // Spelt out, since Node 20 gives each object that adds to a spread a shape of its own, which slows every pass.
    const subject: Subject = {
      value,
      origin,
      served,
      schema,
      catalogs,
      step,
      context,
      unresolved,
      previous,
      previousUnresolved,
      secret,
      apply,
      namespace,
      problems: [],
      restore: undefined,
    };
    verdicts.push(noted(await runPasses(subject)));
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
async function addedCatalogs(
  name: KindName,
  context: CheckContext,
  own: Catalog | undefined,
  key = kindKey(name),
): Promise<{ added: Catalog[]; guess?: string | undefined }> {
  const given = own ? [own, context.added] : [context.added];
  const isKnown = given.some((catalog) => catalog.has(key)) || context.steps.some(({ kinds }) => kinds.has(key));
  const found = isKnown ? undefined : await context.findKinds?.(name, context);
  return found ? { added: [...given, found.catalog], guess: found.guess } : { added: given };
}

/** A kind as the first of the context's steps has it, or wherever else it is found. */
export async function findServed(name: KindName, context: CheckContext): Promise<ServedKind | undefined> {
  const { added } = await addedCatalogs(name, context, (await context.given.crds.group(groupOf(name)))?.kinds);
  const catalogs = [...added, ...context.steps.map(({ kinds }) => kinds)];
  return catalogs.find((each) => each.has(kindKey(name)))?.get(kindKey(name));
}

const isWaived = (name: KindName, { waive }: CheckContext): boolean => waive.some((waiver) => isNamedBy(waiver, name));

function withoutSchema(name: KindName, step: Step, context: CheckContext, added: Catalog[]): Verdict {
  if (isWaived(name, context)) return "waived";
  const problem = missingKind(name, {
    step: step.name,
    builtIn: [...step.kinds.values()],
    added: added.flatMap((catalog) => [...catalog.values()]),
    lifecycle: context.lifecycle,
    remedies: context.remedies,
  });
  return context.ignoreMissingSchemas && problem.code === "no-schema" ? "waived" : [problem];
}
