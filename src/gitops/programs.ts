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
  const version = await helmVersion(settings);
  return version === undefined ? missing("helm, which is not") : run("helm", version, job, settings);
}

/** `job.args` are those after `kustomize build`. */
export async function runKustomize(job: RenderJob, settings: RenderSettings): Promise<Run> {
  const plugins = job.trusted ? ["--enable-alpha-plugins"] : [];
  const own = await kustomizeVersion(settings);
  if (own !== undefined) {
    const args = ["build", ...plugins, ...(job.trusted ? ["--enable-exec"] : []), ...job.args];
    return run("kustomize", own, { ...job, args }, settings);
  }
  // kubectl's copy of Kustomize has no flag for executables.
  const kubectl = await kubectlVersion(settings);
  if (kubectl === undefined) return missing("kustomize or kubectl, and neither is");
  return run("kubectl", kubectl, { ...job, args: ["kustomize", ...plugins, ...job.args] }, settings);
}

const missing = (what: string): FailedRun => ({ error: `needs ${what} on PATH`, errors: "" });

const helmVersion = oncePerRun(() => versionOf("helm", ["version"]));
const kustomizeVersion = oncePerRun(() => versionOf("kustomize", ["version"]));
const kubectlVersion = oncePerRun(() => versionOf("kubectl", ["version", "--client"]));

/** Undefined if the program is missing, and empty if it does not say. */
function versionOf(program: Program, args: string[]): Promise<string | undefined> {
  return runConfined(program, { args, files: new Map() }, program).then(String, (error) =>
    error instanceof MissingProgram ? undefined : "",
  );
}

const keptOutputs = oncePerRun((settings) => {
  const cache = trustedCache(settings);
  return cache === undefined ? undefined : new KeptOutputs(cache);
});

const whenCoreIsFree = pLimit(availableParallelism());

async function run(program: Program, version: string, job: RenderJob, settings: RenderSettings): Promise<Run> {
  // A plugin may read anything, and a program that was built from source may have any number.
  const isKept = job.isKept !== false && !job.trusted && /\d\.\d/.test(version);
  const kept = isKept ? keptOutputs(settings) : undefined;
  const digest = kept ? digestOf(program, version, job) : "";
  try {
    const output = await whenCoreIsFree(async () => {
      settings.onRender(job.name);
      const known = kept?.get(digest);
      const made = known ?? (await runConfined(program, job, job.name));
      if (!known) kept?.set(digest, made);
      return made;
    });
    return { output: decodeText(output) };
  } catch (error) {
    if (error instanceof ProgramFailure) return failedRun(program, error, job);
    if (error instanceof Failure) return { error: error.message, errors: "" };
    throw error;
  }
}

function digestOf(program: Program, version: string, { args, files }: Job): string {
  const sorted = [...files].sort(([a], [b]) => compareText(a, b));
  const sizes = sorted.map(([path, content]) => [path, Buffer.byteLength(content)]);
  return sha256(JSON.stringify([program, version, args, sizes]), sha256(...sorted.map(([, content]) => content)));
}

function failedRun(program: Program, failure: ProgramFailure, { secrets = [], reword = String }: RenderJob): FailedRun {
  // Before the line is cut short, which might leave half a secret.
  const errors = withShownUrls(reword(masked(failure.errors, secrets)));
  const complaint = complaintIn(errors);
  return { error: failure.errors ? `${program}: ${complaint || "failed"}` : failure.reason, errors };
}
