import type { CheckContext } from "../check/context.js";
import { type GivenObjects, mayGive } from "../check/given.js";
import { batchReader } from "../inputs/as-written.js";
import type { Batch, Item, Manifest } from "../inputs/manifest.js";
import type { InputOptions } from "../inputs/options.js";
import { manifestsIn } from "../inputs/other-files.js";
import { type InputText, type KeptInput, readInputs, unreadable } from "../inputs/read-inputs.js";
import { scanDocuments, type YamlDocument } from "../yaml/documents.js";
import type { Checked } from "./check-manifest.js";
import type { Settings } from "./options.js";

/** Another thread may have checked its manifests already. */
export interface CheckedBatch extends Omit<Batch, "items"> {
  items: Iterable<Item | Checked>;
}

export interface Survey {
  inputs: Iterable<KeptInput>;
  /** Those that were offered. */
  givers: InputText[];
}

/** Reads all inputs once, and offers to `given` what decides the fate of others. */
export async function survey(
  options: InputOptions,
  given: GivenObjects | undefined,
  onText: (input: InputText) => void = () => {},
): Promise<Survey> {
  const givers = new Map<number, InputText>();
  let position = 0;
  const inputs = await readInputs(options, (input) => {
    onText(input);
    if (given && offerFirst(input, given)) givers.set(position, input);
    position++;
  });
  position = 0;
  for (const read of given?.furtherKinds().length ? inputs : []) {
    const input = await read();
    if (input instanceof Error) continue;
    if (given && offerFurther(input, given)) givers.set(position, input);
    position++;
  }
  return { inputs, givers: [...givers].sort(([a], [b]) => a - b).map(([, input]) => input) };
}

/** Returns whether the input was worth reading. */
export function offerFirst(input: InputText, given: GivenObjects): boolean {
  if (!mayGive(input.text)) return false;
  for (const document of soundDocuments(input)) given.offer(document);
  return true;
}

export function offerFurther(input: InputText, given: GivenObjects): boolean {
  if (!given.furtherKinds().some((kind) => input.text.includes(kind))) return false;
  for (const document of soundDocuments(input)) given.offerFurther(document);
  return true;
}

/** Returns a reader of an input's batches. */
export function inputReader(skipOtherFiles: boolean): (input: InputText | Error) => Iterable<Batch> {
  const batchesIn = batchReader(skipOtherFiles);
  return (input) => (input instanceof Error ? [{ items: [unreadable(input)], linesOf: () => [] }] : batchesIn(input));
}

/** The inputs as they are written, one at a time. */
export async function* writtenBatches({ inputs }: Survey, skipOtherFiles: boolean): AsyncGenerator<Batch> {
  const batchesOf = inputReader(skipOtherFiles);
  for (const read of inputs) for (const batch of batchesOf(await read())) yield batch;
}

/** The same, all at once. */
export const keptBatches = async (options: InputOptions, given?: GivenObjects): Promise<Batch[]> =>
  kept(writtenBatches(await survey(options, given), options.skipOtherFiles));

function* soundDocuments({ origin, text }: InputText): Generator<YamlDocument> {
  for (const each of manifestsIn(origin, text, scanDocuments(origin, text))) if (!(each instanceof Error)) yield each;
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
async function kept<T extends Batch>(batches: Iterable<T> | AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const batch of batches) all.push({ ...batch, items: [...batch.items] });
  return all;
}

export const itemsOf = (batches: readonly Batch[]): Item[] => batches.flatMap(({ items }) => [...items]);

export const isManifest = (item: Item): item is Manifest => item.type === "manifest";
