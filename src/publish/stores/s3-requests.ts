import { STATUS_CODES } from "node:http";
import type { S3ServiceException } from "@aws-sdk/client-s3";
import { errorCode, reasonOf } from "../../base/errors.js";
import { isPermanent, retry } from "../../io/retry.js";

const ATTEMPTS = 10;
/** A first request that cannot connect usually means a wrong endpoint, so give up early. */
const ATTEMPTS_UNANSWERED = 3;
const TIMEOUT_MS = 30_000;

/** S3's names for faults that pass, though their status does not say so. */
const PASSING =
  /^(RequestTimeout|RequestTimeTooSkewed|ConditionalRequestConflict|OperationAborted|IncompleteBody|InternalError|SlowDown)$/;
const PASSING_STATUSES = [408, 429, 500, 502, 503, 504];

class TimedOut extends Error {}

export const statusOf = (error: unknown): number | undefined =>
  (error as Partial<S3ServiceException> | undefined)?.$metadata?.httpStatusCode;

export type Requester = <T>(where: string, send: (abortSignal: AbortSignal) => Promise<T>) => Promise<T>;

/**
 * Sends requests with a time-out and retries. The SDK's own retries miss a body that is cut or stalls, and stop
 * altogether once many requests have failed.
 */
export function s3Requester(timeoutMs = TIMEOUT_MS): Requester {
  let wasAnswered = false;
  const attempts = (): number => (wasAnswered ? ATTEMPTS : ATTEMPTS_UNANSWERED);
  return (where, send) => {
    const tryOnce = async (attempt: number) => {
      // Each try gets longer, so that a slow link gets through in the end.
      const allowedMs = timeoutMs * (wasAnswered ? Math.min(attempt, 4) : 1);
      const controller = new AbortController();
      const timer = setTimeout(() => controller.abort(), allowedMs);
      try {
        const result = await send(controller.signal);
        wasAnswered = true;
        return result;
      } catch (error) {
        wasAnswered ||= statusOf(error) !== undefined;
        throw controller.signal.aborted ? new TimedOut("timed out") : error;
      } finally {
        clearTimeout(timer);
      }
    };
    return retry(where, tryOnce, { attempts, mayPass, explain });
  };
}

function mayPass(error: unknown): boolean {
  if (error instanceof TimedOut || (error instanceof Error && PASSING.test(error.name))) return true;
  if (errorCode(error) !== undefined) return !isPermanent(error);
  return PASSING_STATUSES.includes(statusOf(error) ?? 0);
}

function explain(error: unknown): string {
  const status = statusOf(error);
  if (error instanceof Error && error.name === "CredentialsProviderError")
    return `no credentials (${error.message}); set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE`;
  if (status === undefined || errorCode(error)) return reasonOf(error);
  const { Code, message } = error as { Code?: string; message: string };
  if (Code) return `${message.replace(/\.$/, "")} (${Code}, HTTP ${status})`;
  return status < 300 ? "the endpoint does not answer as S3 does" : `HTTP ${status} ${STATUS_CODES[status] ?? ""}`;
}
