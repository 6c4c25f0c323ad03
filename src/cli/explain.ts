import type { Command } from "commander";
import { cacheOption, collect, remoteOption, siteOption, sourceOption } from "./options.js";
import { print, terminalLog } from "./terminal.js";

interface ExplainFlags {
  site: string;
  version?: string;
  with?: string[];
  apiVersion?: string;
  recursive?: boolean;
  json?: boolean;
  source?: string;
  remote?: string;
  cache?: string;
}

export function defineExplain(program: Command): void {
  program
    .command("explain")
    .description("tell a field's type, description and rules, as kubectl explain does, without a cluster")
    .argument("<kind[.field…]>", "a kind, plural or short name, and then a path: deploy.spec.strategy")
    .option("--version <version>", "a release such as 1.33, or any collection's name (default: the newest release)")
    .option("--with <collection>", "also look in this project or set of CRDs; repeatable", collect)
    .option("--api-version <version>", "such as autoscaling/v1 (default: the most mature)")
    .option("--recursive", "list the fields at every depth, without descriptions")
    .option("--json", "print JSON")
    .addOption(siteOption("the site to read: a folder or a URL"))
    .addOption(sourceOption())
    .addOption(remoteOption())
    .addOption(cacheOption())
    .action(explain);
}

async function explain(subject: string, flags: ExplainFlags, command: Command): Promise<void> {
  const { explainField } = await import("../commands/explain.js");
  const { explanationText } = await import("../commands/explain-text.js");
  const generate = command.getOptionValueSource("site") === "default" || flags.source !== undefined;
  const explanation = await explainField({ ...flags, subject, generate, log: terminalLog });
  if (flags.json) process.stdout.write(`${JSON.stringify(explanation, null, 2)}\n`);
  else for (const line of explanationText(explanation, flags.recursive ?? false)) print(line);
}
