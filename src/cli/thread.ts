import type { Command } from "commander";
import { packageFile } from "../io/package-info.js";
import type { StartThread } from "../validate/threads/share.js";

const NAME = "validate-thread";

/** Few runs need it, and it takes a while to load. */
const threads = (): typeof import("node:worker_threads") => process.getBuiltinModule("node:worker_threads");

/** A thread runs the command's own bundle, and so starts from its code cache too. */
export const startThread: StartThread = (workerData) =>
  new (threads().Worker)(packageFile("dist/cli.cjs"), { argv: [NAME], workerData });

export function defineThread(program: Command): void {
  program.command(NAME, { hidden: true }).action(async () => {
    const { workerData, parentPort } = threads();
    if (!parentPort) return program.error(`error: unknown command '${NAME}'`);
    const { answerQuestions } = await import("../validate/threads/work.js");
    // The main thread checks what this one leaves, and so meets any fault of the inputs itself.
    await answerQuestions(workerData, parentPort).catch(() => process.exit());
  });
}
