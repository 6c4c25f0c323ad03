import { Failure } from "../base/errors.js";
import { decodeText } from "../base/text.js";
import { MissingProgram, type Program, runProgram } from "../io/programs.js";

/** What a program printed, or else why it failed. */
export type Run = { output: string; error?: undefined } | { output?: undefined; error: string };

const NEEDED_BY = "--gitops";

export async function runKustomize(folder: string, flags: string[], allowPlugins: boolean): Promise<Run> {
  const plugins = allowPlugins ? ["--enable-alpha-plugins"] : [];
  // kubectl's copy of Kustomize has no flag for executables.
  const executables = allowPlugins ? ["--enable-exec"] : [];
  const run =
    (await runIfInstalled("kustomize", ["build", ...flags, ...plugins, ...executables, folder], folder)) ??
    (await runIfInstalled("kubectl", ["kustomize", ...flags, ...plugins, folder], folder));
  return run ?? { error: "needs kustomize or kubectl, and neither is on PATH" };
}

export async function runHelm(args: string[], cwd: string): Promise<Run> {
  return (await runIfInstalled("helm", args, cwd)) ?? { error: "needs helm, which is not on PATH" };
}

async function runIfInstalled(program: Program, args: string[], cwd: string): Promise<Run | undefined> {
  try {
    return { output: decodeText(await runProgram(program, args, { neededBy: NEEDED_BY, cwd })) };
  } catch (error) {
    if (error instanceof MissingProgram) return undefined;
    if (!(error instanceof Failure)) throw error;
    return { error: error.message.slice(`${NEEDED_BY}: `.length) };
  }
}
