import { type Command, Option } from "commander";
import { addToCounts, noCounts } from "../check/results.js";
import type { ValidateOptions } from "../commands/validate/validate.js";
import { cacheOption, collect, DEFAULT_SITE, remoteOption, sourceOption } from "./options.js";
import type { REPORTS } from "./reports/index.js";
import { fail, print, terminalLog } from "./terminal.js";

type Format = keyof typeof REPORTS;
type ValidateFlags = Omit<ValidateOptions, "paths" | "site"> & {
  site?: string;
  format: Format;
  json?: boolean;
  failOnWarnings?: boolean;
};

const FORMATS: Format[] = ["text", "json", "junit", "github"];

export function defineValidate(program: Command): void {
  program
    .command("validate")
    .description("check manifests against a release, or against each step of an upgrade")
    .argument("<path...>", "files, folders, URLs, or - for standard input")
    .option("--version <release>", "1.33.12, 1.33, a span such as 1.32.3..1.36, or a collection (default: latest)")
    .option("--with <collection>", "also use the kinds of a CRD set or cluster in the site; repeatable", collect)
    .option("--site <dir|url>", `the site to read (default: ${DEFAULT_SITE}, and a missing release is generated)`)
    .option("--no-strict", "let unknown fields and repeated YAML keys through")
    .option("--waive <kind>", "a kind, group or group/version/Kind that may have no schema; repeatable", collect)
    .option("--ignore-missing-schemas", "waive every custom resource that has no schema")
    .option("--fail-on-warnings", "exit with 1 if there is a warning")
    .option("--exclude <glob>", "files and folders to leave out; repeatable", collect)
    .option("--skip-other-files", "skip what is no manifest in named files too, as in a folder")
    .addOption(new Option("--format <format>", "the form of the output").choices(FORMATS).default("text"))
    .addOption(new Option("--json", "the same as --format json").conflicts("format"))
    .addOption(sourceOption())
    .addOption(remoteOption())
    .addOption(cacheOption())
    .action(validate);
}

async function validate(paths: string[], flags: ValidateFlags): Promise<void> {
  const [{ validateManifests }, { REPORTS }] = await Promise.all([
    import("../commands/validate/validate.js"),
    import("./reports/index.js"),
  ]);
  const site = { site: flags.site ?? DEFAULT_SITE, generate: flags.site === undefined };
  const { releases, results } = await validateManifests({ ...flags, ...site, paths, log: terminalLog });
  const report = REPORTS[flags.json ? "json" : flags.format](releases);
  const counts = noCounts();
  for await (const result of results) {
    addToCounts(counts, result);
    if (result.type === "unreadable") fail(result.message);
    for (const line of report.add(result)) print(line);
  }
  if (counts.invalid > 0 || (flags.failOnWarnings && counts.warnings > 0)) process.exitCode = 1;
  // A pipe from a command that failed is empty, and must not pass.
  if (counts.resources + counts.skipped + counts.unreadable === 0)
    fail(`${paths.map((path) => (path === "-" ? "<stdin>" : path)).join(", ")}: holds no manifests`);
  for (const line of report.end(counts, !process.exitCode)) print(line);
}
