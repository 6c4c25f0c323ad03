import { spawn } from "node:child_process";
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
  /** Its standard input. */
  input?: string | Uint8Array;
  timeoutMs?: number;
}

/** The program is not installed, which a caller may treat apart from a run that failed. */
export class MissingProgram extends Failure {}

const TIMEOUT_MS = 600_000;
const KEPT_ERROR_CHARACTERS = 20_000;
const SHOWN_ERROR_CHARACTERS = 600;

/** Runs a program from PATH, never through a shell, and returns its standard output. A failure is one line. */
export function runProgram(program: Program, args: readonly string[], options: ProgramOptions): Promise<Buffer> {
  const { neededBy, cwd, env, input, timeoutMs = TIMEOUT_MS } = options;
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { cwd, env: { ...process.env, ...env } });
    const output: Buffer[] = [];
    let size = 0;
    let errors = "";

    const timer = setTimeout(() => stop(`did not finish in ${Math.ceil(timeoutMs / 1000)} s`), timeoutMs);
    function stop(reason: string): void {
      clearTimeout(timer);
      child.kill();
      // A process that it started may outlive it, and hold the pipes open.
      child.stdout.destroy();
      child.stderr.destroy();
      reject(new Failure(neededBy, `${program} ${reason}`));
    }

    child.stdout.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > LIMITS.documentBytes) stop(`wrote more than the limit of ${megabytes(LIMITS.documentBytes)}`);
      else output.push(chunk);
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      errors = (errors + text).slice(-KEPT_ERROR_CHARACTERS);
    });
    child.on("error", (error) => {
      clearTimeout(timer);
      if (errorCode(error) === "ENOENT") reject(new MissingProgram(neededBy, `needs ${program}, which is not on PATH`));
      else reject(new Failure(neededBy, `${program} cannot be run: ${reasonOf(error)}`));
    });
    child.on("close", (status, signal) => {
      clearTimeout(timer);
      if (status === 0) resolve(Buffer.concat(output));
      else
        reject(
          new Failure(
            neededBy,
            `${program}: ${complaintIn(withShownUrls(errors, args)) || `ended with ${signal ?? status}`}`,
          ),
        );
    });
    // A program that fails early does not read its input, and its status says more than the broken pipe.
    child.stdin.on("error", () => {}).end(input);
  });
}

const ERROR_LABEL = /^(?:fatal|error):\s*/i;
const ASIDE = /^(?:warning|hint|#|Use --debug|Please make sure|and the repository exists)/i;

/** What a program said went wrong, on one line. */
function complaintIn(errors: string): string {
  const lines = errors.split(/[\r\n]+/).map((line) => line.trim());
  const complaint = lines
    .filter((line) => line !== "" && !ASIDE.test(line))
    .map((line) => line.replace(ERROR_LABEL, ""))
    .join(" ");
  return complaint.length > SHOWN_ERROR_CHARACTERS ? `${complaint.slice(0, SHOWN_ERROR_CHARACTERS)}…` : complaint;
}
