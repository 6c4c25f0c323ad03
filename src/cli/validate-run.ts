import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { at } from "../base/errors.js";
import { addToCounts, type Counts, noCounts, type Result } from "../check/results.js";
import { KUSTOMIZE_GROUP } from "../inputs/other-files.js";
import { shownInputs } from "../io/inputs.js";
import { type Validation, validateWith } from "../validate/validate.js";
import { Progress } from "./progress.js";
import { loadFormat } from "./reports/index.js";
import type { Reporter } from "./reports/report.js";
import { fail, oneLine, printLines, printStyled, terminalLog } from "./terminal.js";
import { startThread } from "./thread.js";
import { type CommandOptions, commandOptions, type ReportFile, type ValidateFlags } from "./validate-options.js";

export async function runValidate(paths: string[], flags: ValidateFlags): Promise<void> {
  const options = await commandOptions(paths, flags);
  const format = flags.json ? "json" : flags.format;
  const isForTerminal = format === "text" && process.stdout.isTTY === true;
  const progress = new Progress();
  const log = progress.around(terminalLog);
  const onRender = (path: string): void => progress.show(`rendering ${path}`);
  const validation = await validateWith({ ...options, log, sourceLines: isForTerminal, onRender }, startThread);
  const report = (await loadFormat(isForTerminal ? "terminal" : format))(validation.releases, validation.used);
  const files = await Promise.all((flags.report ?? []).map((each) => fileReporter(each, validation)));
  const counts = noCounts();

  async function write(step: (reporter: Reporter) => string[]): Promise<void> {
    for (const file of files) step(file);
    const lines = step(report);
    if (lines.length === 0) return;
    progress.clear();
    await (isForTerminal ? printStyled(lines) : printLines(lines));
  }

  async function tell(result: Result): Promise<void> {
    if (result.type === "uncompared") log.warn(result.message);
    if (result.type === "unreadable") {
      progress.clear();
      fail(result.message);
    }
    await write((reporter) => reporter.add(result));
  }

  let hasManifest = false;
  try {
    for await (const result of validation.results) {
      addToCounts(counts, result);
      if (result.type === "resource" && !result.apiVersion?.startsWith(KUSTOMIZE_GROUP)) hasManifest = true;
      await tell(result);
      progress.show(`${counts.resources} checked`);
    }
  } finally {
    progress.clear();
  }

  // A hook is given only the files that changed, so most entries have nothing to match, and some runs nothing to
  // check. Only the flag says so, since a pull request can edit the configuration.
  const isHook = flags.skipOtherFiles === true;
  const unmatched = isHook ? [] : validation.unmatchedIgnores();
  for (const { origin } of unmatched) log.warn(`${origin}: this entry of ignore matches nothing`);
  if (hasFailed({ ...counts, warnings: counts.warnings + unmatched.length }, options)) process.exitCode = 1;
  const complaint = isHook ? undefined : whyNothingWasChecked(counts, options);
  if (!isHook && !hasManifest && counts.valid > 0)
    log.warn("only kustomizations were checked; --gitops checks what they build");
  if (complaint) await tell({ type: "unreadable", message: `${shownInputs(options.paths)}: ${complaint}` });
  await write((reporter) => reporter.end(counts, !process.exitCode));
}

/** Keeps a report's lines, and writes them to its file at the end. */
async function fileReporter({ format, file }: ReportFile, { releases, used }: Validation): Promise<Reporter> {
  const reporter = (await loadFormat(format))(releases, used);
  const parts: string[][] = [];
  return {
    add(result) {
      parts.push(reporter.add(result));
      return [];
    },
    end(counts, hasPassed) {
      const lines = [...parts, reporter.end(counts, hasPassed)].flat();
      at(file, () => {
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, `${lines.map(oneLine).join("\n")}\n`);
      });
      return [];
    },
  };
}

function hasFailed({ invalid, unrendered, warnings, unseen }: Counts, options: CommandOptions): boolean {
  const { failOnWarnings = false, failOnUnseen = false } = options;
  return invalid + unrendered > 0 || (failOnWarnings && warnings > 0) || (failOnUnseen && unseen > 0);
}

/** A run that checks nothing must not pass: a pipe from a command that failed is empty, and a chart is all templates. */
function whyNothingWasChecked(counts: Counts, { gitops }: CommandOptions): string | undefined {
  const hasFailedAlready = counts.unreadable + counts.unrendered > 0;
  if (counts.resources > 0 || hasFailedAlready) return undefined;
  if (counts.unseen > 0) return "all that it deploys is unseen, so nothing was checked";
  if (counts.skipped === 0 || gitops)
    return "holds no manifests, so nothing was checked; name the files or the folder that has them";
  return "holds no manifests, so nothing was checked; for a Helm chart or a kustomization, add --gitops";
}
