import { on } from "node:events";
import type { MessagePort } from "node:worker_threads";
import type { Result } from "../../check/results.js";
import { batchReader } from "../../inputs/as-written.js";
import type { InputText } from "../../inputs/read-inputs.js";
import { offerFirst, offerFurther } from "../batches.js";
import { type Checked, checkItself } from "../check-manifest.js";
import { sealedContext } from "../context.js";
import type { Answer, Assignment, Question } from "./messages.js";

/**
 * The work of a further thread. It leaves to the main one each file that needs a schema from elsewhere, or leads to a
 * line in the log or to an error, so that those come once and in their order.
 */
export async function answerQuestions(
  { collections, checks, skipOtherFiles }: Assignment,
  port: MessagePort,
): Promise<void> {
  const questions = on(port, "message") as AsyncIterable<[Question]>;
  let escapes = 0;
  const context = await sealedContext(collections, checks, () => void escapes++);
  const batchesIn = batchReader(skipOtherFiles);

  async function checkFile(file: InputText): Promise<Answer[number]> {
    const escapesBefore = escapes;
    const checked: (Checked | Result)[] = [];
    for (const { items } of batchesIn(file)) {
      for (const item of items)
        checked.push(item.type === "manifest" ? await checkItself(item, undefined, context, checks) : item);
    }
    return escapes === escapesBefore ? checked : undefined;
  }

  for await (const [question] of questions) {
    if ("givers" in question) {
      for (const input of question.givers) offerFirst(input, context.given);
      for (const input of question.givers) offerFurther(input, context.given);
      continue;
    }
    const answer: Answer = [];
    for (const file of question.files) answer.push(await checkFile(file).catch(() => undefined));
    port.postMessage(answer);
  }
}
