import type { Command } from "commander";
import { plural } from "../base/text.js";
import { isUrl, shownUrl } from "../base/urls.js";
import { siteOption } from "./options.js";
import { fail, print } from "./terminal.js";

export function defineVerify(program: Command): void {
  program
    .command("verify")
    .description("check every file of a site, in a folder or at a URL, against its indexes")
    .argument("[name...]", 'only these: a collection, an alias, _catalog, a project or a range such as ">=1.30"')
    .addOption(siteOption())
    .action(verify);
}

async function verify(names: string[], { site }: { site: string }): Promise<void> {
  const { verifySite } = await import("../site/verify.js");
  const { collections, files, problems } = await verifySite(site, names.length > 0 ? names : undefined);
  for (const problem of problems) print(problem);
  const where = shownUrl(site);
  const remedy = isUrl(site)
    ? "if they last five minutes after a publish, run --repair writes the files again"
    : "gen --repair rebuilds what is damaged";
  if (problems.length > 0) fail(`${where}: ${plural(problems.length, "problem")}; ${remedy}`);
  else print(`${where}: ${plural(files, "file")} in ${plural(collections, "collection")} match their indexes`);
}
