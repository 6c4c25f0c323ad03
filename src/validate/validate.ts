import type { CheckContext } from "../check/context.js";
import { DuplicateResources } from "../check/duplicates.js";
import type { Finding, ResourceResult, Result } from "../check/results.js";
import { isBehind } from "../inputs/as-written.js";
import type { Manifest } from "../inputs/manifest.js";
import type { Base } from "./base/read.js";
import { type CheckedBatch, deployedBatches, itemsOf, keptBatches } from "./batches.js";
import { type Checked, checkItself } from "./check-manifest.js";
import { clusterContexts, clusterOf, findTwins, joinResults } from "./clusters.js";
import { contextFor } from "./context.js";
import { Ignores } from "./ignores.js";
import { type IgnoreRule, resolveOptions, type Settings, type ValidateOptions } from "./options.js";
import { Repeats } from "./repeats.js";
import { shownLine } from "./secrets.js";
import { streamedBatches } from "./streaming.js";
import type { StartThread } from "./threads/share.js";

export type { IgnoreRule, ValidateOptions } from "./options.js";

export interface Validation {
  /** The collections that each resource is checked against, in order. */
  releases: string[];
  /** The collections and files that gave further kinds. It grows as the results are taken. */
  used: readonly string[];
  /** Resources are checked as these are taken. */
  results: AsyncIterable<Result>;
  /** The rules of `ignore` that none of the results so far has matched. */
  unmatchedIgnores(): IgnoreRule[];
}

/** What `validate` does, on the caller's thread alone. */
export const validateManifests = (options: ValidateOptions): Promise<Validation> => validateWith(options, undefined);

/** The same, with further threads if there are many files. */
export async function validateWith(
  options: ValidateOptions,
  startThread: StartThread | undefined,
): Promise<Validation> {
  const settings = resolveOptions(options);
  const context = await contextFor(settings);
  const base =
    settings.base === undefined
      ? undefined
      : await (await import("./base/read.js")).readBase(settings.base, settings, context);
  const ignores = new Ignores(settings.ignore, settings.root);
  const repeats = settings.gitops && new Repeats();
  async function* results(): AsyncGenerator<Result> {
    const work =
      settings.gitops || base
        ? await readWork(settings, context, base)
        : { batches: streamedBatches(settings, context, startThread) };
    for await (const checked of checkAll(work, context, settings)) {
      const result = repeats ? repeats.apply(ignores.apply(checked)) : ignores.apply(checked);
      if (result) yield result;
    }
  }
  const releases = context.steps.flatMap(({ name }) => name ?? []);
  return { releases, used: context.used, results: results(), unmatchedIgnores: () => ignores.unmatched() };
}

/** The inputs, with what only all of them together tell. */
interface Work {
  batches: Iterable<CheckedBatch> | AsyncIterable<CheckedBatch>;
  contexts?: ReadonlyMap<string, CheckContext>;
  twins?: ReadonlyMap<Manifest, Manifest[]>;
  previous?: ReadonlyMap<Manifest, Manifest>;
}

async function readWork(settings: Settings, context: CheckContext, base: Base | undefined): Promise<Work> {
  const { gitops } = settings;
  const inputs = base ? base.apartFrom(settings.inputs) : settings.inputs;
  const batches = await (gitops ? deployedBatches(inputs, gitops, context) : keptBatches(inputs, context.given));
  const ofClusters = gitops && { contexts: clusterContexts(batches, context), twins: findTwins(batches) };
  if (!base) return { batches, ...ofClusters };
  const { previous, results } = (await import("./base/comparison.js")).compare(itemsOf(batches), base);
  return { batches: [...batches, { items: results, linesOf: () => [] }], ...ofClusters, previous };
}

async function* checkAll(work: Work, context: CheckContext, settings: Settings): AsyncGenerator<Result> {
  const scopes = new Map<string, DuplicateResources>();

  function amongOthers({ result, scope }: Checked): ResourceResult {
    if (scope === undefined) return result;
    const duplicates = scopes.get(scope) ?? new DuplicateResources();
    scopes.set(scope, duplicates);
    return duplicates.check(result);
  }

  async function check(manifest: Manifest): Promise<Result | undefined> {
    const twins = work.twins?.get(manifest) ?? [manifest];
    const results: ResourceResult[] = [];
    for (const twin of twins) {
      const own = work.contexts?.get(clusterOf(twin)) ?? context;
      results.push(amongOthers(await checkItself(twin, work.previous?.get(twin), own, settings.checks)));
    }
    return twins.length > 0 ? joinResults(twins, results) : undefined;
  }

  for await (const batch of work.batches) {
    const { input } = batch;
    for (const scope of scopes.keys()) if (input && isBehind(scope, input)) scopes.delete(scope);
    for (const item of batch.items) {
      const result = item.type === "manifest" ? await check(item) : item.type === "checked" ? amongOthers(item) : item;
      const hasSecrets = item.type === "manifest" && Boolean(item.secret?.length);
      if (result) yield settings.sourceLines && !hasSecrets ? withSourceLines(result, batch) : result;
    }
  }
}

function withSourceLines(result: Result, batch: CheckedBatch): Result {
  const withLine = <T extends Finding>(finding: T): T => ({
    ...finding,
    sourceLine: shownLine(finding, batch.linesOf(finding.file)),
  });
  if (result.type === "unrendered") return withLine(result);
  if (result.type !== "resource") return result;
  return { ...result, findings: result.findings.map(withLine), warnings: result.warnings.map(withLine) };
}
