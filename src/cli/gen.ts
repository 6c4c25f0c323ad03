import type { Command } from "commander";
import { UsageError } from "../base/errors.js";
import type { NamedCollection } from "../generate/named.js";
import { cacheOption, collect, outOption, remoteOption, sourceOption } from "./options.js";
import { reportOutcomes } from "./outcomes.js";
import { print, terminalLog } from "./terminal.js";

interface GenFlags {
  version?: string[];
  all?: boolean;
  snapshot?: boolean;
  project?: string[];
  crd?: string[];
  openapi?: string[];
  cluster?: boolean;
  name?: string;
  kubeconfig?: string;
  context?: string;
  specOnly?: boolean;
  catalog?: boolean;
  types?: boolean;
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
    .option("--snapshot", "the releases that ship with kubeschemas, or those that --version picks; needs no network")
    .option(
      "--project <name>",
      "a listed project: cert-manager, cert-manager@1.18 or cert-manager@latest:3; repeatable",
      collect,
    )
    .option(
      "--crd <path>",
      "CRDs or XRDs from a file, folder, URL, chart (.tgz, oci://) or - for standard input; repeatable",
      collect,
    )
    .option("--openapi <path>", "a Kubernetes-style OpenAPI v2 or v3 file, folder or URL; repeatable", collect)
    .option("--cluster", "what the current kubeconfig context serves")
    .option("--name <name>", "the collection that --crd, --openapi or --cluster makes")
    .option("--kubeconfig <file>", "for --cluster (default: KUBECONFIG, or ~/.kube/config)")
    .option("--context <name>", "for --cluster (default: the current one)")
    .option("--spec-only", "leave out what the API server enforces beyond its published spec")
    .option("--catalog", "also write releases in the CRD catalog's layout, or list a cluster's kinds in _catalog")
    .option("--types", "also write a file for each type of a release, such as podsecuritycontext.json")
    .option("--repair", "mend the site's indexes, check every file of what is chosen, and rebuild the damaged")
    .addOption(outOption())
    .addOption(sourceOption())
    .addOption(remoteOption())
    .addOption(cacheOption())
    .action(gen);
}

async function gen(flags: GenFlags): Promise<void> {
  const wantsReleases = flags.version || flags.all || flags.snapshot;
  const sources = [wantsReleases, flags.project, flags.crd, flags.openapi, flags.cluster].filter(Boolean).length;
  if (sources === 0)
    throw new UsageError(
      "say what to generate: --version, --all, --snapshot, --project, --crd, --openapi or --cluster",
    );
  if (sources > 1)
    throw new UsageError("releases, --project, --crd, --openapi and --cluster each take a run of their own");
  if (!flags.cluster && (flags.kubeconfig !== undefined || flags.context !== undefined))
    throw new UsageError("--kubeconfig and --context go with --cluster");
  if ((wantsReleases || flags.project) && flags.name !== undefined)
    throw new UsageError("--name goes with --crd, --openapi or --cluster");
  if (flags.types && !wantsReleases) throw new UsageError("--types goes with --version, --all or --snapshot");
  if (flags.project) return genProjects(flags.project, flags);
  return wantsReleases ? genReleases(flags) : genNamed(flags);
}

async function genProjects(projects: string[], flags: GenFlags): Promise<void> {
  const { generateProjects } = await import("../generate/generate.js");
  reportOutcomes(await generateProjects({ ...flags, projects, log: terminalLog }), flags.out);
}

async function genNamed(flags: GenFlags): Promise<void> {
  const collection = { ...(await readNamed(flags)), inCatalog: flags.catalog };
  const { generateCollection } = await import("../generate/named.js");
  for (const outcome of await generateCollection(flags.out, collection, terminalLog, flags))
    reportOutcomes([outcome], flags.out);
}

async function readNamed({ name, crd, openapi, ...flags }: GenFlags): Promise<NamedCollection> {
  if (name === undefined) throw new UsageError("give the collection a name, such as --name flux");
  const log = terminalLog;
  if (crd) return (await import("../generate/crds.js")).readCrdSet({ name, inputs: crd, log });
  if (openapi) return (await import("../generate/openapi.js")).readOpenApiSet({ ...flags, name, inputs: openapi, log });
  return (await import("../generate/cluster.js")).readClusterSet({ ...flags, name, log });
}

async function genReleases(flags: GenFlags): Promise<void> {
  const { generateReleases } = await import("../generate/generate.js");
  const outcomes = await generateReleases({ ...flags, versions: flags.version, log: terminalLog });
  reportOutcomes(outcomes, flags.out);
  const newest = outcomes.at(-1);
  if (flags.snapshot && newest && newest.status !== "failed") printFirstSteps(flags.out, newest.name);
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
