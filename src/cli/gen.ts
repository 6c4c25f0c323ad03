import type { Command } from "commander";
import { UsageError } from "../errors.js";
import { cacheOption, collect, outOption, remoteOption, sourceOption } from "./options.js";
import { reportOutcomes } from "./outcomes.js";
import { print, terminalLog } from "./terminal.js";

interface GenFlags {
  version?: string[];
  all?: boolean;
  snapshot?: boolean;
  specOnly?: boolean;
  catalog?: boolean;
  repair?: boolean;
  out: string;
  source?: string;
  remote?: string;
  cache?: string;
}

export function defineGen(program: Command): void {
  program
    .command("gen")
    .description("generate schemas into a site")
    .option(
      "--version <release>",
      'a release: 1.7.8, 1.33, latest, master or a range such as ">=1.30"; repeatable',
      collect,
    )
    .option("--all", "every stable release, and master")
    .option("--snapshot", "the release that ships with kubeschemas; needs no network")
    .option("--spec-only", "leave out what the API server enforces beyond its published spec")
    .option("--catalog", "also write releases in the CRD catalog's layout")
    .option("--repair", "check every file of the chosen releases, and rebuild the damaged ones")
    .addOption(outOption())
    .addOption(sourceOption())
    .addOption(remoteOption())
    .addOption(cacheOption())
    .action(gen);
}

async function gen(flags: GenFlags): Promise<void> {
  if (!flags.version && !flags.all && !flags.snapshot)
    throw new UsageError("say what to generate: --version, --all or --snapshot");
  if (flags.snapshot && (flags.version || flags.all))
    throw new UsageError("--snapshot goes without --version and --all");
  const { generateReleases } = await import("../build/generate.js");
  const outcomes = await generateReleases({ ...flags, versions: flags.version, log: terminalLog });
  reportOutcomes(outcomes, flags.out);
  const [first] = outcomes;
  if (flags.snapshot && first && first.status !== "failed") printFirstSteps(flags.out, first.name);
}

function printFirstSteps(site: string, tag: string): void {
  const version = tag.slice(1);
  const command = process.env.npm_lifecycle_event === "start" ? "npx kubeschemas" : "kubeschemas";
  print();
  print(`Check manifests   ${command} validate --site ${site} --version ${version} deployment.yaml`);
  print(
    `With kubeconform  kubeconform -strict -schema-location ${site} -kubernetes-version ${version} deployment.yaml`,
  );
  print(`Browse the site   ${command} serve --site ${site}`);
  print(`Add releases      ${command} gen --out ${site} --version 1.33`);
}
