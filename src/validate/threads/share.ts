import { on } from "node:events";
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { Worker } from "node:worker_threads";
import { linesOf } from "../../inputs/manifest.js";
import { type InputText, isOnDisk, type KeptInput } from "../../inputs/read-inputs.js";
import { type CheckedBatch, inputReader, type Survey } from "../batches.js";
import type { Answer, Assignment, Question } from "./messages.js";

/** Starts a thread that passes its `workerData` to `answerQuestions`. */
export type StartThread = (assignment: Assignment) => Worker;

/** With more, the main thread could not keep up with reporting. */
const MOST_THREADS = 3;
const FILES_AT_ONCE = 100;
/** How many turns each thread is given ahead, so that it need not wait for the next. */
const TURNS_AHEAD = 8;

interface Thread {
  worker: Worker;
  answers: AsyncIterator<Answer[]>;
  /** The turns that it has not answered yet. */
  open: number;
}

interface Turn {
  inputs: (InputText | Error)[];
  /** Absent for a turn of the main thread. */
  answer?: Promise<Answer>;
}

/** Further threads, which take turns with the main one at checking files. */
export class Threads {
  private readonly threads: Thread[];

  constructor(
    start: StartThread,
    private readonly assignment: Assignment,
  ) {
    this.threads = Array.from({ length: Math.min(availableParallelism() - 1, MOST_THREADS) }, () => {
      const worker = start(assignment);
      // The error of a thread only ends its answers.
      return { worker: worker.on("error", () => {}), answers: on(worker, "message", { close: ["exit"] }), open: 0 };
    });
  }

  /** The batches of all inputs in their order, some of them checked already. */
  async *batches({ inputs, givers }: Survey): AsyncGenerator<CheckedBatch> {
    for (const { worker } of this.threads) worker.postMessage({ givers } satisfies Question);
    const batchesOf = inputReader(this.assignment.skipOtherFiles);
    for await (const turn of this.turns(inputs)) {
      const answer = (await turn.answer) ?? [];
      for (const [position, input] of turn.inputs.entries()) {
        const items = answer[position];
        if (items && isFile(input)) yield { items, input, linesOf: () => linesOf(input.text) };
        else for (const batch of batchesOf(input)) yield batch;
      }
    }
  }

  stop(): void {
    for (const { worker } of this.threads) void worker.terminate();
  }

  private async *turns(inputs: Iterable<KeptInput>): AsyncGenerator<Turn> {
    const begun: Turn[] = [];
    let group: Turn["inputs"] = [];
    let number = 0;
    for (const read of inputs) {
      if (group.push(await read()) < FILES_AT_ONCE) continue;
      // Answers come in only between tasks.
      await setImmediate();
      begun.push(this.begin(group, number++));
      group = [];
      if (begun.length > TURNS_AHEAD * (this.threads.length + 1)) yield begun.shift() as Turn;
    }
    yield* [...begun, { inputs: group }];
  }

  /** The main thread also reads and reports, so its own turn goes to a thread that is about to run out of work. */
  private begin(inputs: Turn["inputs"], number: number): Turn {
    const { threads } = this;
    const thread = threads[(number % (threads.length + 1)) - 1] ?? threads.find(({ open }) => open < TURNS_AHEAD / 2);
    if (!thread || !inputs.every(isFile)) return { inputs };
    thread.worker.postMessage({ files: inputs } satisfies Question);
    thread.open++;
    // What a thread that has died was given is checked here.
    const answer = thread.answers.next().then(
      ({ value }) => value?.[0] ?? [],
      () => [],
    );
    return { inputs, answer: answer.finally(() => thread.open--) };
  }
}

const isFile = (input: InputText | Error): input is InputText => !(input instanceof Error) && isOnDisk(input);
