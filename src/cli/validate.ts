import { type Command, InvalidArgumentError, Option } from "commander";
import { cacheOption, collect, DEFAULT_SITE, remoteOption, sourceOption } from "./options.js";
import { FORMATS } from "./reports/index.js";
import type { ReportFile, ValidateFlags } from "./validate-options.js";

export function defineValidate(program: Command): void {
  program
    .command("validate")
    .description("check manifests against a release, or against each step of an upgrade")
    .argument("[path...]", "files, folders, URLs, or - for standard input")
    .option("--version <release>", "1.33.12, 1.33, a span such as 1.32.3..1.36, or a collection (default: latest)")
    .option(
      "--with <collection>",
      "also use a set of CRDs, a cluster, or a project (cert-manager@1.18, or a span cert-manager@1.16..1.18); repeatable",
      collect,
    )
    .option("--site <dir|url>", `the site to read (default: ${DEFAULT_SITE}, and a missing release is generated)`)
    .option("--schema-location <template>", "where else to look for a schema, as in kubeconform; repeatable", collect)
    .option("--gitops", "check what Kustomize, Helm, Flux and Argo CD make of the files")
    .option("--var <name=value>", "with --gitops, the value of a variable; repeatable", addVariable)
    .option("--allow-remote", "download the charts, bases and URLs that the repository names")
    .option("--allow-plugins", "with --gitops, let Kustomize run plugins, which may be any program")
    .option("--base <rev|dir>", "check each resource as a change to what that git revision or folder holds")
    .addOption(
      new Option(
        "--apply <way>",
        "how resources are applied (default: as their controller does, else a create)",
      ).choices(["server", "client"]),
    )
    .addOption(
      new Option("--gates <which>", 'the feature gates and API versions that are on (default: "default")').choices([
        "default",
        "all",
      ]),
    )
    .option("--no-admission", "do not apply the Pod Security labels, policies and LimitRanges among the inputs")
    .option("--no-strict", "let unknown fields and repeated YAML keys through")
    .option("--waive <kind>", "a kind, group or group/version/Kind that may have no schema; repeatable", collect)
    .option("--ignore-missing-schemas", "waive every custom resource whose schema is found nowhere")
    .option("--fail-on-warnings", "exit with 1 if there is a warning")
    .option("--fail-on-unseen", "exit with 1 if something is deployed that was not rendered")
    .option("--exclude <glob>", "files and folders to leave out; repeatable", collect)
    .option("--skip-other-files", "skip what is no manifest in named files too, as in a folder")
    .option("--config <file>", "the options and the findings to ignore (default: the nearest .kubeschemas.yaml)")
    .option("--default-path <path>", "what to check if neither the command nor that file names anything")
    .option("--no-config", "read no such file")
    .addOption(new Option("--format <format>", "the form of the output").choices(FORMATS).default("text"))
    .addOption(new Option("--json", "the same as --format json").conflicts("format"))
    .option("--report <format=file>", "also write a report to a file, as in sarif=out.sarif; repeatable", addReport)
    .addOption(sourceOption())
    .addOption(remoteOption())
    .addOption(cacheOption())
    .action(async (paths: string[], flags: ValidateFlags) => {
      const { runValidate } = await import("./validate-run.js");
      await runValidate(paths, flags);
    });
}

function addVariable(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value = ""] = /^([A-Za-z_]\w*)=(.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError("Write it as NAME=value.");
  return { ...earlier, [name]: value };
}

function addReport(text: string, earlier: ReportFile[] = []): ReportFile[] {
  const [, name, file] = /^(\w+)=(.+)$/s.exec(text) ?? [];
  const format = FORMATS.find((each) => each === name);
  if (!format || !file) throw new InvalidArgumentError(`Write it as FORMAT=file, with one of ${FORMATS.join(", ")}.`);
  return [...earlier, { format, file }];
}
