/** A failure whose message names the file or URL and the cause, fit to show as it is. */
export class Failure extends Error {
  constructor(where: string, reason: string, options?: ErrorOptions) {
    super(`${where}: ${reason}`, options);
  }
}

/** The caller asked for something that makes no sense. The command exits with 2. */
export class UsageError extends Error {}

export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | undefined)?.code;
  return typeof code === "string" ? code : undefined;
}

/** Node words a file's errors itself, as "ENOSPC: no space left on device, write", but gives these only a code. */
const SYSTEM_ERRORS: Record<string, string> = {
  EACCES: "permission denied",
  EADDRNOTAVAIL: "address not available",
  EAI_AGAIN: "temporary failure in name resolution",
  ECONNREFUSED: "connection refused",
  ECONNRESET: "connection reset by peer",
  EHOSTUNREACH: "host is unreachable",
  ENETUNREACH: "network is unreachable",
  ENOENT: "no such file or directory",
  ENOTFOUND: "unknown node or service",
  EPIPE: "broken pipe",
  ETIMEDOUT: "connection timed out",
};

/** The cause in plain words: "no space left on device" for ENOSPC. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const code = errorCode(error);
  const worded = /^(?:\w+ )?E[A-Z0-9]+: ([a-z][a-z/ -]*[a-z])/.exec(error.message)?.[1];
  const system = "syscall" in error ? (worded ?? SYSTEM_ERRORS[code ?? ""]) : undefined;
  return system ?? (error.message || code || error.name);
}

/** Gives an error a place, unless it names one already. */
export function failureAt(where: string, error: unknown): Failure | UsageError {
  if (error instanceof Failure || error instanceof UsageError) return error;
  return new Failure(where, reasonOf(error), { cause: error });
}

/** Runs `work`, and blames `where` for any error that names no place of its own. */
export function at<T>(where: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw failureAt(where, error);
  }
}

export function describeError(error: unknown): string {
  const path = (error as { path?: string } | undefined)?.path;
  return path ? `${path}: ${reasonOf(error)}` : reasonOf(error);
}
