import type { CheckContext } from "../check/context.js";
import { type GivenObjects, mayGive } from "../check/given.js";
import { batchReader } from "../inputs/as-written.js";
import type { Batch, Item, Manifest } from "../inputs/manifest.js";
import type { InputOptions } from "../inputs/options.js";
import { manifestsIn } from "../inputs/other-files.js";
import { type InputText, readInputs, unreadable } from "../inputs/read-inputs.js";
import type { YamlDocument } from "../yaml/documents.js";
import type { Settings } from "./options.js";

export interface InputBatch extends Batch {
  /** What it was read from, if that is one input. */
  input?: InputText;
}

/** The inputs as they are written, one at a time. What decides the fate of others is first offered to `given`. */
export async function* writtenBatches(options: InputOptions, given?: GivenObjects): AsyncGenerator<InputBatch> {
  const inputs = await readInputs(options, (input) => {
    if (given && mayGive(input.text)) for (const document of soundDocuments(input)) given.offer(document);
  });
  const kinds = given?.furtherKinds() ?? [];
  for (const read of kinds.length > 0 ? inputs : []) {
    const input = await read();
    if ("text" in input && kinds.some((kind) => input.text.includes(kind)))
      for (const document of soundDocuments(input)) given?.offerFurther(document);
  }
  const batchesIn = batchReader(options.skipOtherFiles);
  for (const read of inputs) {
    const input = await read();
    if (input instanceof Error) yield { items: [unreadable(input)], linesOf: () => [] };
    else for (const { items, linesOf } of batchesIn(input)) yield { items, linesOf, input };
  }
}

function* soundDocuments({ origin, text }: InputText): Generator<YamlDocument> {
  for (const each of manifestsIn(origin, text)) if (!(each instanceof Error)) yield each;
}

/** What the inputs deploy. Charts are rendered for the context's first release. */
export async function deployedBatches(
  inputs: InputOptions,
  gitops: NonNullable<Settings["gitops"]>,
  { steps, added }: CheckContext,
): Promise<Batch[]> {
  const { renderInputs } = await import("../gitops/render-inputs.js");
  return kept(await renderInputs({ ...inputs, ...gitops }, steps[0], added));
}

/** Batches that can be gone through more than once. */
export async function kept<T extends Batch>(batches: Iterable<T> | AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const batch of batches) all.push({ ...batch, items: [...batch.items] });
  return all;
}

export const itemsOf = (batches: readonly Batch[]): Item[] => batches.flatMap(({ items }) => [...items]);

export const isManifest = (item: Item): item is Manifest => item.type === "manifest";
