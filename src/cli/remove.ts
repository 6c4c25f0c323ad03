import type { Command } from "commander";
import type { RemoveOptions } from "../commands/remove.js";
import { siteOption } from "./options.js";
import { branchOption, endpointOption, regionOption } from "./publish.js";
import { print, terminalLog } from "./terminal.js";

export function defineRemove(program: Command): void {
  program
    .command("remove")
    .description("take collections out of a site or a target")
    .argument("<name...>", 'a collection, a project or a range such as "<1.25"')
    .addOption(siteOption())
    .option("--from <target>", "remove from this bucket, published folder or git repository, and not from the site")
    .addOption(branchOption())
    .addOption(endpointOption())
    .addOption(regionOption())
    .option("--dry-run", "print what would go, and remove nothing")
    .action(remove);
}

async function remove(names: string[], flags: Omit<RemoveOptions, "names">): Promise<void> {
  const { removeCollections } = await import("../commands/remove.js");
  const { targetLabel } = await import("../publish/target.js");
  const place = targetLabel(flags.from ?? flags.site, flags.branch);
  for (const name of await removeCollections({ ...flags, names, log: terminalLog }))
    print(`${name}: ${flags.dryRun ? "would be " : ""}removed from ${place}`);
}
