import { describeError } from "../base/errors.js";
import type { CheckContext } from "../check/context.js";
import { checkDocument } from "../check/document.js";
import { DuplicateResources } from "../check/duplicates.js";
import { mayDefineKinds } from "../check/input-crds.js";
import type { Finding, ResourceResult, Result } from "../check/results.js";
import { batchReader, isBehind } from "../inputs/as-written.js";
import type { Batch, Manifest } from "../inputs/manifest.js";
import { manifestsIn } from "../inputs/other-files.js";
import { readInputs } from "../inputs/read-inputs.js";
import { contextFor } from "./context.js";
import { withGitopsHints } from "./hints.js";
import { Ignores } from "./ignores.js";
import { type IgnoreRule, resolveOptions, type Settings, type ValidateOptions } from "./options.js";
import { Repeats } from "./repeats.js";
import { without } from "./revise.js";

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

type Scopes = Map<string, DuplicateResources>;

/** What `validate` does. */
export async function validateManifests(given: ValidateOptions): Promise<Validation> {
  const options = resolveOptions(given);
  const context = await contextFor(options);
  const ignores = new Ignores(options.ignore, options.root);
  const repeats = options.gitops ? new Repeats() : undefined;
  const scopes: Scopes = new Map();
  async function* results(): AsyncGenerator<Result> {
    const batches = options.gitops ? deployedBatches(options, context) : writtenBatches(options, context, scopes);
    for await (const batch of batches) {
      for (const item of batch.items) {
        const checked = ignores.apply(item.type === "manifest" ? await check(item, context, options, scopes) : item);
        const result = repeats ? repeats.apply(checked) : checked;
        if (result) yield options.sourceLines ? withSourceLines(result, batch) : result;
      }
    }
  }
  const releases = context.steps.flatMap(({ name }) => name ?? []);
  return { releases, used: context.used, results: results(), unmatchedIgnores: () => ignores.unmatched() };
}

async function* writtenBatches(options: Settings, context: CheckContext, scopes: Scopes): AsyncGenerator<Batch> {
  // A CRD may come after its resources, so all the inputs are searched before any is checked.
  const inputs = await readInputs(options.inputs, ({ origin, text }) => {
    if (!mayDefineKinds(text)) return;
    for (const each of manifestsIn(origin, text)) if (!(each instanceof Error)) context.given.offer(each);
  });
  const batchesIn = batchReader(options.inputs.skipOtherFiles);
  for (const read of inputs) {
    const input = await read();
    if (input instanceof Error) {
      yield { items: [{ type: "unreadable", message: describeError(input) }], linesOf: () => [] };
      continue;
    }
    for (const scope of scopes.keys()) if (isBehind(scope, input)) scopes.delete(scope);
    for (const batch of batchesIn(input)) yield batch;
  }
}

async function* deployedBatches(options: Settings, context: CheckContext): AsyncGenerator<Batch> {
  const { renderInputs } = await import("../gitops/render-inputs.js");
  const batches = await renderInputs({ ...options.inputs, ...options.gitops }, context.steps[0]);
  for (const { items } of batches) {
    for (const item of items) if (item.type === "manifest") context.given.offer(item.document);
  }
  yield* batches;
}

async function check(
  manifest: Manifest,
  context: CheckContext,
  options: Settings,
  scopes: Scopes,
): Promise<ResourceResult> {
  const { document, scope, unknown, excuses } = manifest;
  const checked = options.checks.variant === "standalone" ? { ...document, duplicateKeys: [] } : document;
  const duplicates = scopes.get(scope) ?? new DuplicateResources();
  scopes.set(scope, duplicates);
  const result = duplicates.check(document, await checkDocument(checked, context, { unresolved: unknown }));
  if (result.findings.length === 0) return result;
  if (excuses) return without(result, result.findings.filter(excuses));
  return { ...result, findings: withGitopsHints(result.findings, document.value) };
}

function withSourceLines(result: Result, batch: Batch): Result {
  const withLine = <T extends Finding>(finding: T): T => ({
    ...finding,
    sourceLine: batch.linesOf(finding.file)[finding.line - 1],
  });
  if (result.type === "unrendered") return withLine(result);
  if (result.type !== "resource") return result;
  return { ...result, findings: result.findings.map(withLine), warnings: result.warnings.map(withLine) };
}
