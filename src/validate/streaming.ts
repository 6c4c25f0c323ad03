import { isUrl } from "../base/urls.js";
import { type CheckedBatch, survey, writtenBatches } from "./batches.js";
import type { ValidateContext } from "./context.js";
import type { Settings } from "./options.js";
import { type StartThread, Threads } from "./threads/share.js";

/** A thread has to load the schemas and warm up by itself. On two cores that pays from about this much text. */
const CHARACTERS_FOR_THREADS = 10_000_000;
/** One large file cannot be shared. */
const FILES_FOR_THREADS = 1000;

/** The inputs as they are written, with bounded memory. Threads start as soon as it shows that there are many. */
export async function* streamedBatches(
  { inputs, checks }: Settings,
  { given, collections }: ValidateContext,
  startThread: StartThread | undefined,
): AsyncGenerator<CheckedBatch> {
  const { skipOtherFiles } = inputs;
  // Each thread would ask a host for the same files.
  const start = isUrl(collections.site) ? undefined : startThread;
  let threads = undefined as Threads | undefined;
  let [files, characters] = [0, 0];
  try {
    const found = await survey(inputs, given, ({ text }) => {
      characters += text.length;
      if (++files >= FILES_FOR_THREADS && characters >= CHARACTERS_FOR_THREADS && start)
        threads ??= new Threads(start, { collections, checks, skipOtherFiles });
    });
    yield* threads ? threads.batches(found) : writtenBatches(found, skipOtherFiles);
  } finally {
    threads?.stop();
  }
}
