import { spawn } from "node:child_process";
import { readFile } from "node:fs/promises";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { errorCode, Failure, reasonOf } from "../base/errors.js";
import { LIMITS, megabytes } from "../base/limits.js";
import { withShownUrls } from "../base/urls.js";

export type Program = "git" | "helm" | "kustomize" | "kubectl";

export interface ProgramOptions {
  /** The file, folder or URL that needs the program. A failure names it. */
  neededBy: string;
  cwd?: string;
  /** Added to the environment. A variable that is undefined is taken out of it. */
  env?: NodeJS.ProcessEnv;
  /** Whether `env` is all that it gets. */
  isIsolated?: boolean;
  /** Its standard input. */
  input?: string | Uint8Array | AsyncIterable<string | Uint8Array>;
  timeoutMs?: number;
  /** Watched only on Linux. */
  memoryBytes?: number;
}

/** The program is not installed, which a caller may treat apart from a run that failed. */
export class MissingProgram extends Failure {}

/** The program failed, or was stopped. */
export class ProgramFailure extends Failure {
  constructor(
    neededBy: string,
    readonly reason: string,
    /** Its standard error, as it came. Empty if it was stopped. */
    readonly errors = "",
  ) {
    super(neededBy, reason);
  }
}

const TIMEOUT_MS = 600_000;
const MEMORY_WATCH_MS = 100;
const KEPT_ERROR_CHARACTERS = 1_000_000;
const SHOWN_ERROR_CHARACTERS = 600;

/** Runs a program from PATH, never through a shell, and returns its standard output. A failure is one line. */
export function runProgram(program: Program, args: readonly string[], options: ProgramOptions): Promise<Buffer> {
  const { neededBy, cwd, env, isIsolated, input = "", timeoutMs = TIMEOUT_MS, memoryBytes } = options;
  const timers: NodeJS.Timeout[] = [];
  const run = new Promise<Buffer>((resolve, reject) => {
    const child = spawn(program, args, { cwd, env: isIsolated ? env : { ...process.env, ...env } });
    const output: Buffer[] = [];
    let size = 0;
    let errors = "";

    function stop(reason: string): void {
      // Helm catches SIGTERM.
      child.kill(isIsolated ? "SIGKILL" : "SIGTERM");
      // A process that it started may outlive it, and hold the pipes open.
      child.stdout.destroy();
      child.stderr.destroy();
      reject(new ProgramFailure(neededBy, `${program} ${reason}`));
    }
    async function checkMemory(limit: number): Promise<void> {
      if ((await residentBytes(child.pid)) > limit) stop(`took more than the limit of ${megabytes(limit)} of memory`);
    }
    timers.push(setTimeout(() => stop(`did not finish in ${Math.ceil(timeoutMs / 1000)} s`), timeoutMs));
    if (memoryBytes) timers.push(setInterval(checkMemory, MEMORY_WATCH_MS, memoryBytes));

    child.stdout.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > LIMITS.documentBytes) stop(`wrote more than the limit of ${megabytes(LIMITS.documentBytes)}`);
      else output.push(chunk);
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      errors = (errors + text).slice(-KEPT_ERROR_CHARACTERS);
    });
    child.on("error", (error) => {
      if (errorCode(error) === "ENOENT") reject(new MissingProgram(neededBy, `needs ${program}, which is not on PATH`));
      else reject(new ProgramFailure(neededBy, `${program} cannot be run: ${reasonOf(error)}`));
    });
    child.on("close", (status, signal) => {
      if (status === 0) return resolve(Buffer.concat(output));
      const complaint = complaintIn(withShownUrls(errors, args)) || `ended with ${signal ?? status}`;
      reject(new ProgramFailure(neededBy, `${program}: ${complaint}`, errors));
    });
    // A program that fails early does not read its input, and its status says more than the broken pipe.
    pipeline(Readable.from(input instanceof Uint8Array ? [input] : input), child.stdin).catch(() => {});
  });
  return run.finally(() => timers.forEach(clearTimeout));
}

async function residentBytes(pid: number | undefined): Promise<number> {
  const status = await readFile(`/proc/${pid}/status`, "utf8").catch(() => "");
  return 1024 * Number(/VmRSS:\s*(\d+)/.exec(status)?.[1] ?? 0);
}

const ERROR_LABEL = /^(?:fatal|error):\s*/i;
const ASIDE = /^(?:warning|hint|#|Use --debug|Please make sure|and the repository exists)/i;

/** What a program said went wrong, on one line. */
export function complaintIn(errors: string): string {
  const lines = errors.split(/[\r\n]+/).map((line) => line.trim());
  const complaint = lines
    .filter((line) => line !== "" && !ASIDE.test(line))
    .map((line) => line.replace(ERROR_LABEL, ""))
    .join(" ");
  return complaint.length > SHOWN_ERROR_CHARACTERS ? `${complaint.slice(0, SHOWN_ERROR_CHARACTERS)}…` : complaint;
}
