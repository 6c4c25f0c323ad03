import { getSystemErrorMap } from "node:util";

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

/** The cause in plain words: "no space left on device" for ENOSPC. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno, syscall } = error as NodeJS.ErrnoException;
  const system = syscall && errno ? getSystemErrorMap().get(errno) : undefined;
  return system?.[1] ?? (error.message || errorCode(error) || error.name);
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
  const path = (error as NodeJS.ErrnoException | undefined)?.path;
  return path ? `${path}: ${reasonOf(error)}` : reasonOf(error);
}

export const withoutCredentials = (url: string): string => url.replace(/\/\/[^/]*@/, "//");

/** A URL as messages show it: without a password or a query, which may hold a token. */
export const shownUrl = (url: string): string => withoutCredentials(url).replace(/\?.*/s, "");
