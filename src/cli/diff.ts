import { type Command, Option } from "commander";
import { cacheOption, remoteOption, siteOption, sourceOption } from "./options.js";
import { print, terminalLog } from "./terminal.js";

const FORMATS = ["text", "markdown", "json"] as const;

interface DiffFlags {
  site: string;
  format: (typeof FORMATS)[number];
  failOnBreaking?: boolean;
  source?: string;
  remote?: string;
  cache?: string;
}

export function defineDiff(program: Command): void {
  program
    .command("diff")
    .description("tell what changed between two releases, CRD sets or clusters")
    .argument("<from>", "a release such as 1.32 or 1.32.3, or a collection's name")
    .argument("<to>", "the one to compare it with")
    .addOption(siteOption("the site to read: a folder or a URL"))
    .addOption(new Option("--format <format>", "how to print the changes").choices(FORMATS).default("text"))
    .addOption(new Option("--json", "the same as --format json").implies({ format: "json" }).conflicts("markdown"))
    .addOption(new Option("--markdown", "the same as --format markdown").implies({ format: "markdown" }))
    .option("--fail-on-breaking", "exit with 1 if there is a breaking change")
    .addOption(sourceOption())
    .addOption(remoteOption())
    .addOption(cacheOption())
    .action(diff);
}

async function diff(from: string, to: string, flags: DiffFlags, command: Command): Promise<void> {
  const { diffCollections } = await import("../commands/diff.js");
  const { markdownReport, textReport } = await import("../diff/reports.js");
  const generate = command.getOptionValueSource("site") === "default" || flags.source !== undefined;
  const difference = await diffCollections({ ...flags, from, to, generate, log: terminalLog });

  if (flags.format === "json") process.stdout.write(`${JSON.stringify(difference, null, 2)}\n`);
  else for (const line of (flags.format === "markdown" ? markdownReport : textReport)(difference)) print(line);
  if (flags.failOnBreaking && difference.changes.some(({ breaking }) => breaking)) process.exitCode = 1;
}
