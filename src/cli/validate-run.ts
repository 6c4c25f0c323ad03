import { addToCounts, type Counts, noCounts } from "../check/results.js";
import { shownInputs } from "../io/inputs.js";
import { validateManifests } from "../validate/validate.js";
import { Progress } from "./progress.js";
import { loadFormat } from "./reports/index.js";
import { fail, printLines, printStyled, terminalLog } from "./terminal.js";
import { type CommandOptions, commandOptions, type ValidateFlags } from "./validate-options.js";

export async function runValidate(paths: string[], flags: ValidateFlags): Promise<void> {
  const options = await commandOptions(paths, flags);
  const format = flags.json ? "json" : flags.format;
  const isForTerminal = format === "text" && process.stdout.isTTY === true;
  const progress = new Progress();
  const write = async (lines: string[]): Promise<void> => {
    if (lines.length === 0) return;
    progress.clear();
    await (isForTerminal ? printStyled(lines) : printLines(lines));
  };

  const { releases, used, results, unmatchedIgnores } = await validateManifests({
    ...options,
    log: progress.around(terminalLog),
    sourceLines: isForTerminal,
    onRender: (path) => progress.show(`rendering ${path}`),
  });
  const report = (await loadFormat(isForTerminal ? "terminal" : format))(releases, used);
  const counts = noCounts();
  try {
    for await (const result of results) {
      addToCounts(counts, result);
      if (result.type === "unreadable") {
        progress.clear();
        fail(result.message);
      }
      await write(report.add(result));
      progress.show(`${counts.resources} checked`);
    }
  } finally {
    progress.clear();
  }

  // A hook is given only the files that changed, so most entries have nothing to match.
  const unmatched = flags.skipOtherFiles ? [] : unmatchedIgnores();
  for (const { origin } of unmatched) terminalLog.warn(`${origin}: this entry of ignore matches nothing`);
  const warnings = counts.warnings + unmatched.length;
  if (counts.invalid + counts.unrendered > 0 || (options.failOnWarnings && warnings > 0)) process.exitCode = 1;
  if (options.failOnUnseen && counts.unseen > 0) process.exitCode = 1;
  // Only the flag excuses that, since a pull request can edit the configuration.
  const complaint = flags.skipOtherFiles ? undefined : whyNothingWasChecked(counts, options);
  if (complaint) {
    const message = `${shownInputs(options.paths)}: ${complaint}`;
    fail(message);
    await write(report.add({ type: "unreadable", message }));
  }
  await write(report.end(counts, !process.exitCode));
}

/** A run that checks nothing must not pass: a pipe from a command that failed is empty, and a chart is all templates. */
function whyNothingWasChecked(counts: Counts, { gitops }: CommandOptions): string | undefined {
  const hasFailedAlready = counts.unreadable + counts.unrendered > 0;
  if (counts.resources > 0 || hasFailedAlready) return undefined;
  if (counts.skipped === 0 || gitops)
    return "holds no manifests, so nothing was checked; name the files or the folder that has them";
  return "holds no manifests, so nothing was checked; for a Helm chart or a kustomization, add --gitops";
}
