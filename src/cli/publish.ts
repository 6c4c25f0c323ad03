import { type Command, Option } from "commander";
import { plural } from "../base/text.js";
import type { PublishOptions } from "../publish/publish.js";
import { collect, siteOption } from "./options.js";
import { fail, print, terminalLog } from "./terminal.js";

export const branchOption = (): Option =>
  new Option(
    "--branch <name>",
    "the branch that holds the site, if the target is a git URL or a remote such as origin",
  );

export const endpointOption = (): Option =>
  new Option("--endpoint <url>", "the S3 API of R2, GCS, MinIO or another store");

export const regionOption = (): Option =>
  new Option("--region <name>", "the bucket's region (default: as configured for AWS, or us-east-1)");

export function definePublish(program: Command): void {
  program
    .command("publish")
    .description("publish a site to a git branch, a bucket, a folder or an archive")
    .argument("<target>", "s3://bucket/prefix, a folder, a .tar.gz file or, with --branch, a git repository")
    .addOption(siteOption())
    .addOption(branchOption())
    .option("--select <range>", 'only these: ">=1.30", 1.33, latest:3, master or a collection; repeatable', collect)
    .option("--no-descriptions", "leave the descriptions out of the schemas")
    .option("--budget <size>", "what a folder may hold, or none (default: 1GB, as on GitHub Pages)")
    .addOption(endpointOption())
    .addOption(regionOption())
    .option("--prune", "delete what earlier publishes wrote and this one does not hold, other releases included")
    .option("--repair", "check every file in the target, and mend its indexes and records")
    .option("--allow-shrink", "publish a collection that has lost many of its kinds")
    .option("--dry-run", "print the plan and write nothing")
    .action(publish);
}

async function publish(target: string, flags: Omit<PublishOptions, "target">): Promise<void> {
  const { publishSite } = await import("../publish/publish.js");
  const { describeTotals, labelOf } = await import("../publish/report.js");
  const { targetLabel } = await import("../publish/target.js");
  const label = targetLabel(target, flags.branch);
  const report = await publishSite({ ...flags, target, log: terminalLog });
  for (const change of report.changes) {
    const files = change.status === "removed" ? "" : `, ${plural(change.files, "file")}`;
    print(`${labelOf(change)}: ${flags.dryRun ? "would be " : ""}${change.status}${files}`);
  }
  print(`${label}${flags.dryRun ? " (dry run)" : ""}: ${describeTotals(report)}`);
  if (report.url !== undefined) print(`schema location: ${report.url}`);
  for (const line of report.heldBack ?? []) fail(line);
  if (report.leftovers > 0)
    terminalLog.warn(`${label}: keeps ${plural(report.leftovers, "file")} that no index names any more`);
}
