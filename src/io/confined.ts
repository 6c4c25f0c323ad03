import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { at, Failure } from "../base/errors.js";
import { stringifyJson } from "../base/json.js";
import { isBelow } from "./boundary.js";
import { type Program, runProgram } from "./programs.js";
import { inTemporaryFolder } from "./temporary-folder.js";

/** All that a run of helm or kustomize gets to see, and so all that its output can depend on. */
export interface Job {
  args: readonly string[];
  /** By their paths from its working folder. */
  files: ReadonlyMap<string, string | Uint8Array>;
  /** For plugins, which the user has allowed: prepares the folder, and the job then runs with the user's environment. */
  trusted?: ((folder: string) => void) | undefined;
}

/** The largest public charts take a few seconds and 300 MB. */
const TIMEOUT_MS = 120_000;
const MEMORY_BYTES = 2_000_000_000;

/** Runs a job in a folder of its own, with no credentials and no way out. SECURITY.md has the model. */
export function runConfined(program: Program, { args, files, trusted }: Job, neededBy: string): Promise<Buffer> {
  return inTemporaryFolder((folder) => {
    at(neededBy, () => {
      trusted?.(folder);
      for (const [path, content] of files) writeNew(folder, path, content, neededBy);
    });
    if (trusted) return runProgram(program, args, { neededBy, cwd: folder });
    const limits = { timeoutMs: TIMEOUT_MS, memoryBytes: MEMORY_BYTES };
    return runProgram(program, args, { neededBy, cwd: folder, env: environment(folder), isIsolated: true, ...limits });
  });
}

function writeNew(folder: string, path: string, content: string | Uint8Array, neededBy: string): void {
  const target = join(folder, path);
  if (!isBelow(target, folder)) throw new Failure(neededBy, `names a path outside itself: ${JSON.stringify(path)}`);
  mkdirSync(dirname(target), { recursive: true });
  // On a disk that ignores case, a file that was passed through might replace one that was written out.
  writeFileSync(target, content, { flag: "wx" });
}

/** Go refuses to connect to port 0. */
const NO_PROXY_THERE = "http://127.0.0.1:0";

function environment(folder: string): NodeJS.ProcessEnv {
  const { PATH = "", HOME, SystemRoot } = process.env;
  const empty = join(folder, "home");
  const isShimmed = PATH.split(delimiter).some((each) => /(asdf|mise)[/\\]shims$/.test(each));
  return {
    PATH,
    SystemRoot,
    // A version manager finds the real program through it. What the programs keep there is moved below.
    HOME: isShimmed ? HOME : empty,
    HELM_CONFIG_HOME: empty,
    HELM_CACHE_HOME: empty,
    HELM_DATA_HOME: empty,
    DOCKER_CONFIG: empty,
    KUBECONFIG: join(empty, "none"),
    KUBERC: "off",
    HTTP_PROXY: NO_PROXY_THERE,
    HTTPS_PROXY: NO_PROXY_THERE,
    GIT_ALLOW_PROTOCOL: "none",
  };
}

/**
 * JSON that Go's YAML parsers read as the same value. They refuse some characters and take others for line breaks, and
 * Helm drops a last line of 4096 bytes that has no end.
 */
export const writtenOut = (value: unknown): string =>
  `${stringifyJson(value)}\n`.replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** The one of `names` that Go's JSON decoder takes `key` for: it ignores case, and so reads ſ as s. */
export function goFieldName(key: string, names: readonly string[]): string | undefined {
  const folded = (text: string): string => text.toLowerCase().replaceAll("ſ", "s");
  return names.find((name) => folded(name) === folded(key));
}

/** The members of `record` that Go would take for one of `names`, under those names. */
export function knownFields(record: object, names: readonly string[]): Record<string, unknown> {
  const renamed = Object.entries(record).map(([key, value]) => [goFieldName(key, names), value]);
  return Object.fromEntries(renamed.filter(([name]) => name !== undefined));
}
