import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import { sha256 } from "../base/digest.js";
import { Failure } from "../base/errors.js";
import { compareText, decodeText } from "../base/text.js";
import { withShownUrls } from "../base/urls.js";
import { type Job, runConfined } from "../io/confined.js";
import { KeptOutputs } from "../io/kept-outputs.js";
import { complaintIn, MissingProgram, type Program, ProgramFailure } from "../io/programs.js";
import { masked } from "./masking.js";
import { oncePerRun, type RenderSettings, trustedCache } from "./rendering.js";

export interface RenderJob extends Job {
  /** What is rendered, as a message names it. */
  name: string;
  /** What the program's errors may not show. */
  secrets?: readonly string[] | undefined;
  /** Whether the output may be kept. It is unless this is false. */
  isKept?: boolean;
  /** Puts the user's names for those of the job's files. */
  reword?(errors: string): string;
}

export interface FailedRun {
  output?: undefined;
  /** One line. */
  error: string;
  /** All that the program said. Empty if it is missing or was stopped, which no other input would have changed. */
  errors: string;
}

export type Run = { output: string; error?: undefined } | FailedRun;

export async function runHelm(job: RenderJob, settings: RenderSettings): Promise<Run> {
  return (await runIfInstalled("helm", job, settings)) ?? missing("helm, which is not");
}

/** `job.args` are those after `kustomize build`. */
export async function runKustomize(job: RenderJob, settings: RenderSettings): Promise<Run> {
  const args = [...(job.trusted ? ["--enable-alpha-plugins"] : []), ...job.args];
  // kubectl's copy of Kustomize has no flag for executables.
  const executables = job.trusted ? ["--enable-exec"] : [];
  const run =
    (await runIfInstalled("kustomize", { ...job, args: ["build", ...executables, ...args] }, settings)) ??
    (await runIfInstalled("kubectl", { ...job, args: ["kustomize", ...args] }, settings));
  return run ?? missing("kustomize or kubectl, and neither is");
}

const missing = (what: string): FailedRun => ({ error: `needs ${what} on PATH`, errors: "" });

const READ_ERROR_CHARACTERS = 20_000;

const whenCoreIsFree = pLimit(availableParallelism());

async function runIfInstalled(program: Renderer, job: RenderJob, settings: RenderSettings): Promise<Run | undefined> {
  try {
    return { output: decodeText(await whenCoreIsFree(() => outputOf(program, job, settings))) };
  } catch (error) {
    if (error instanceof MissingProgram) return undefined;
    if (error instanceof ProgramFailure) return failedRun(program, error, job);
    if (error instanceof Failure) return { error: error.message, errors: "" };
    throw error;
  }
}

async function outputOf(program: Renderer, job: RenderJob, settings: RenderSettings): Promise<Buffer> {
  settings.onRender(job.name);
  // A plugin may read anything.
  const kept = job.isKept === false || job.trusted ? undefined : keptOutputs(settings);
  const version = kept && (await VERSIONS[program](settings));
  if (!kept || !version) return runConfined(program, job, job.name);
  const digest = digestOf(program, version, job);
  const known = kept.get(digest);
  if (known) return known;
  const output = await runConfined(program, job, job.name);
  kept.set(digest, output);
  return output;
}

const keptOutputs = oncePerRun((settings) => {
  const cache = trustedCache(settings);
  return cache === undefined ? undefined : new KeptOutputs(cache);
});

const VERSIONS = {
  helm: oncePerRun(() => versionOf("helm", ["version"])),
  kustomize: oncePerRun(() => versionOf("kustomize", ["version"])),
  kubectl: oncePerRun(() => versionOf("kubectl", ["version", "--client"])),
};

type Renderer = keyof typeof VERSIONS;

/** Undefined if the program does not say, as one that was built from source may not. */
async function versionOf(program: Program, args: string[]): Promise<string | undefined> {
  const said = await runConfined(program, { args, files: new Map() }, program).then(String, (error) => {
    if (error instanceof MissingProgram) throw error;
    return "";
  });
  return /\d\.\d/.test(said) ? said : undefined;
}

function digestOf(program: Program, version: string, { args, files }: Job): string {
  const sorted = [...files].sort(([a], [b]) => compareText(a, b));
  const sizes = sorted.map(([path, content]) => [path, Buffer.byteLength(content)]);
  return sha256(JSON.stringify([program, version, args, sizes]), sha256(...sorted.map(([, content]) => content)));
}

function failedRun(program: Program, failure: ProgramFailure, { secrets = [], reword = String }: RenderJob): FailedRun {
  // Before the line is cut short, which might leave half a secret.
  const errors = withShownUrls(masked(reword(failure.errors), secrets).slice(0, READ_ERROR_CHARACTERS));
  const complaint = complaintIn(errors);
  return { error: failure.errors ? `${program}: ${complaint || "failed"}` : failure.reason, errors };
}
