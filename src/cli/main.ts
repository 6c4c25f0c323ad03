import { Command, CommanderError } from "commander";
import { describeError, errorCode, reasonOf, UsageError } from "../base/errors.js";
import { buildInfo } from "../io/package-info.js";
import { defineDiff } from "./diff.js";
import { defineExplain } from "./explain.js";
import { defineGen } from "./gen.js";
import { defineProjects } from "./projects.js";
import { definePublish } from "./publish.js";
import { defineRemove } from "./remove.js";
import { defineRun } from "./run.js";
import { defineServe } from "./serve.js";
import { fail } from "./terminal.js";
import { defineThread } from "./thread.js";
import { defineValidate } from "./validate.js";
import { defineVerify } from "./verify.js";

// A command's file defines its options and loads the work with import(), so each pays only for its own start-up.
const COMMANDS = [
  defineGen,
  defineProjects,
  defineValidate,
  defineExplain,
  defineDiff,
  defineServe,
  defineVerify,
  definePublish,
  defineRun,
  defineRemove,
  defineThread,
];

const program = new Command("kubeschemas")
  .description("JSON Schemas for every Kubernetes release, CRD and cluster")
  .version(buildInfo.version)
  // Without this, `gen --version 1.7.8` would print the tool's own version.
  .enablePositionalOptions()
  .exitOverride();
for (const define of COMMANDS) define(program);

// A reader such as `head` may stop early. The work goes on, so that the exit status is still the right one.
const isEarlyEnd = (error: unknown): boolean => errorCode(error) === "EPIPE";
process.stdout.once("error", (error) => {
  if (!isEarlyEnd(error)) fail(`standard output: ${reasonOf(error)}`);
  process.stdout.on("error", () => {});
});
process.stderr.on("error", (error) => {
  if (!isEarlyEnd(error)) process.exitCode = 1;
});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else fail(describeError(error), error instanceof UsageError ? 2 : 1);
  if (process.env.KUBESCHEMAS_DEBUG) console.error(error);
});
