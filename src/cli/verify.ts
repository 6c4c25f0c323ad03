import type { Command } from "commander";
import { plural } from "../base/text.js";
import { siteOption } from "./options.js";
import { fail, print } from "./terminal.js";

export function defineVerify(program: Command): void {
  program
    .command("verify")
    .description("check every file of a site against its indexes")
    .addOption(siteOption())
    .action(async ({ site }: { site: string }) => {
      const { verifySite } = await import("../site/verify.js");
      const { collections, files, problems } = await verifySite(site);
      for (const problem of problems) print(problem);
      if (problems.length > 0)
        fail(`${site}: ${plural(problems.length, "problem")}; gen --repair rebuilds what is damaged`);
      else print(`${site}: ${plural(files, "file")} in ${plural(collections, "collection")} match their indexes`);
    });
}
