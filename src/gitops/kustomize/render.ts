import { textAt, valuesIn } from "../../base/path.js";
import { syntaxResult } from "../../check/findings.js";
import { type Item, type Place, unrendered } from "../../inputs/manifest.js";
import { OUTSIDE } from "../../io/boundary.js";
import { YamlFailure } from "../../yaml/documents.js";
import { Exhausted } from "../allowance.js";
import { holdsSecret } from "../masking.js";
import type { FailedRun } from "../programs.js";
import type { Rendered, RenderSettings } from "../rendering.js";
import { nameOf, type Traced } from "../repository.js";
import { build } from "./build.js";
import { buildWithoutFailingPatches } from "./failing-patches.js";
import { homeGround } from "./ground.js";
import type { BuildRules, Kustomization } from "./kustomization.js";
import { Sources } from "./sources.js";
import { type Input, type Layer, Staging } from "./staging.js";

type Outcome = Pick<Rendered, "documents" | "partial" | "problems" | "hasFailed">;
type Render = (staging: Staging, root: Layer, settings: RenderSettings) => Promise<Outcome>;

/** Builds a kustomization. If that fails, it finds the file or the base to blame, and gives what can still be had. */
export function renderKustomization(
  root: Kustomization,
  settings: RenderSettings,
  rules: BuildRules = {},
): Promise<Rendered> {
  return stageAnd(renderLayer, root, settings, rules);
}

/** A component that nothing includes cannot be built, since its patches have no targets. This gives its resources. */
export function renderComponent(root: Kustomization, settings: RenderSettings): Promise<Rendered> {
  return stageAnd(renderParts, root, settings, {});
}

async function stageAnd(
  render: Render,
  root: Kustomization,
  settings: RenderSettings,
  rules: BuildRules,
): Promise<Rendered> {
  const { secrets = [] } = rules;
  // Resources in memory come from a chart, which may have put a secret into any form.
  const isSecret = root.resources?.length ? secrets.length > 0 : holdsSecret(root.document.value, secrets);
  const staging = new Staging(!isSecret);
  staging.noteSecrets(secrets);
  const refused = (reason: string): Outcome => failed([], [unrendered(root.document.locate([]), reason)]);
  let outcome = refused(`its folder ${OUTSIDE}`);
  try {
    if (settings.boundary.holds(root.folder))
      outcome = await render(
        staging,
        await new Sources(staging, settings).addLayer(root, homeGround(settings, rules)),
        settings,
      );
  } catch (error) {
    if (!(error instanceof Exhausted)) throw error;
    outcome = refused(error.message);
  }
  return {
    ...outcome,
    partial: [...staging.partial, ...outcome.partial],
    problems: [...staging.problems, ...outcome.problems],
    used: [...staging.used],
    secrets: [...staging.secrets],
    charts: staging.charts,
    askedApis: staging.askedApis,
  };
}

const failed = (partial: Traced[], problems: Item[]): Outcome => ({
  documents: [],
  partial,
  problems,
  hasFailed: true,
});

async function renderLayer(staging: Staging, root: Layer, settings: RenderSettings): Promise<Outcome> {
  const inputs = staging.inputsWithin(root);
  let built = await build(staging, root, [], settings);
  if (Array.isArray(built))
    return staging.lacksPatches
      ? { documents: [], partial: built, problems: [] }
      : { documents: built, partial: [], problems: [] };
  // No other build would fare better with a program that is missing, or was stopped.
  if (built.errors === "") return failed(resourcesOf(inputs), [unrendered(root.document.locate([]), built.error)]);

  const faulty = inputs.filter(isFaulty);
  const known = failed(resourcesOf(faulty), faulty.flatMap(repeatedKeysOfPatch));
  const joined = (partial: Traced[], problems: Item[]): Outcome =>
    failed([...known.partial, ...partial], [...known.problems, ...problems]);
  if (faulty.length > 0) built = await build(staging, root, faulty, settings);
  if (Array.isArray(built)) return joined(built, []);
  const isNews = ({ errors }: FailedRun): boolean =>
    !((staging.lacksResources || faulty.length > 0) && NO_TARGET.test(errors)) &&
    !((staging.lacksPatches || faulty.some(({ role }) => role === "patch")) && NO_FIELD.test(errors));

  const patched = await buildWithoutFailingPatches(staging.layersWithin(root), (omitted) =>
    build(staging, root, [...faulty, ...omitted], settings),
  );
  const failures = patched?.failures.filter(({ run }) => isNews(run));
  if (patched) return joined(patched.documents, failures?.map(({ place, run }) => unrendered(place, run.error)) ?? []);

  const parts = await renderParts(staging, root, settings);
  const isExplained = parts.problems.length > 0 || !isNews(built);
  const own = faulty.filter(({ layer }) => layer === root).flatMap(repeatedKeysOfPatch);
  return failed(parts.partial, [
    ...own,
    ...parts.problems,
    ...(isExplained ? [] : [unrendered(placeOfError(built, root), built.error)]),
  ]);
}

/** How Kustomize says that what a patch, a replacement or a generator is meant for is not there. */
const NO_TARGET =
  /no matches for|failed to find unique target|no resource matches|nothing selected by|does not exist; cannot merge|does not match a config|cannot be mapped to a field/;

/** The same for a field, which an earlier patch may be meant to add. */
const NO_FIELD = /operation does not apply|testing value .* failed|unable to find field/;

function placeOfError({ errors }: FailedRun, { document }: Layer): Place {
  const key = /unknown field "([^"]+)"/.exec(errors)?.[1];
  const [path = []] = [...valuesIn(document.value)].find(([at]) => at.at(-1) === key) ?? [];
  return document.locate(path);
}

/** The resources of a layer's files and bases, without its own patches. */
async function renderParts(staging: Staging, root: Layer, settings: RenderSettings): Promise<Outcome> {
  const parts = await Promise.all(root.bases.map((base) => renderLayer(staging, base, settings)));
  const own = resourcesOf(staging.inputsWithin(root).filter(({ layer }) => layer === root));
  return {
    documents: [],
    partial: [...own, ...parts.flatMap((part) => [...part.documents, ...part.partial])],
    problems: parts.flatMap((part) => part.problems),
    hasFailed: parts.some((part) => part.hasFailed),
  };
}

const resourcesOf = (inputs: readonly Input[]): Traced[] =>
  inputs.flatMap(({ role, documents }) => (role === "resource" ? documents : []));

/** Whether Kustomize cannot load it, for a reason that a finding tells better than its message. */
function isFaulty({ role, documents }: Input): boolean {
  const isUnnamed = ({ value }: Traced): boolean => !textAt(value, "kind") || !nameOf(value);
  const hasRepeats = documents.some(({ duplicateKeys }) => duplicateKeys.length > 0);
  return role === "resource" ? hasRepeats || documents.some(isUnnamed) : role === "patch" && hasRepeats;
}

/** The checker finds those of a resource by itself. */
function repeatedKeysOfPatch({ role, documents }: Input): Item[] {
  return (role === "patch" ? documents : []).flatMap(({ origin, duplicateKeys, locate }) =>
    duplicateKeys.map(({ path }) =>
      syntaxResult(origin, new YamlFailure(origin, locate(path), `${path.at(-1)} is written twice in the same map`)),
    ),
  );
}
