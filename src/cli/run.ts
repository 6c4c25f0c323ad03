import { appendFileSync } from "node:fs";
import type { Command } from "commander";
import { at, describeError } from "../base/errors.js";
import type { RunOptions } from "../commands/run/run.js";
import { cacheOption, collect, outOption, remoteOption, sourceOption } from "./options.js";
import { fail, print, terminalLog } from "./terminal.js";

export function defineRun(program: Command): void {
  program
    .command("run")
    .description("build and publish what a pipeline file declares")
    .argument("[file]", "the pipeline file", "pipeline/pipeline.yaml")
    .option("--version <release>", "also this release or range; repeatable", collect)
    .option("--dry-run", "build, and print what each target would get")
    .option("--repair", "build everything again, check every file in the targets, and mend indexes and records")
    .option("--allow-shrink", "accept a collection that lost many of its kinds, and a source that lost versions")
    .addOption(outOption())
    .addOption(sourceOption())
    .addOption(remoteOption())
    .addOption(cacheOption())
    .action(run);
}

async function run(file: string, flags: Omit<RunOptions, "file"> & { version?: string[] }): Promise<void> {
  const { runPipeline } = await import("../commands/run/run.js");
  const { failuresOf, markdownOf, sectionsOf } = await import("../commands/run/summary.js");
  const report = await runPipeline({ ...flags, file, versions: flags.version, log: terminalLog }).catch((error) => {
    addToJobSummary(markdownOf([], [describeError(error)]));
    throw error;
  });
  const [sections, failures] = [sectionsOf(report, flags.out), failuresOf(report)];
  for (const failure of failures) fail(failure);
  if (flags.dryRun) print("A dry run: no target was changed.");
  for (const { title, headline, details } of sections) {
    print(`${title}: ${headline}`);
    for (const [label, text] of details) print(`  ${label}: ${text}`);
  }
  if (!flags.dryRun) addToJobSummary(markdownOf(sections, failures));
}

function addToJobSummary(markdown: string): void {
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (file) at(file, () => appendFileSync(file, markdown));
}
