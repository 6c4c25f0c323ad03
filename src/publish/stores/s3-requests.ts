import { STATUS_CODES } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { S3ServiceException } from "@aws-sdk/client-s3";
import { errorCode, Failure, reasonOf } from "../../base/errors.js";

const ATTEMPTS = 10;
/** Before any answer, the fault is more likely the address than the weather. */
const ATTEMPTS_UNANSWERED = 3;
const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 4000;
const TIMEOUT_MS = 30_000;

/** S3's names for faults that pass, though their status does not say so. */
const PASSING =
  /^(RequestTimeout|RequestTimeTooSkewed|ConditionalRequestConflict|OperationAborted|IncompleteBody|InternalError|SlowDown)$/;
const PERMANENT = /CERT|SSL|TLS|SELF_SIGNED|UNABLE_TO_VERIFY|INVALID_URL|ENOTFOUND|EPROTO/;

export const statusOf = (error: unknown): number | undefined =>
  (error as Partial<S3ServiceException> | undefined)?.$metadata?.httpStatusCode;

export type Requester = <T>(where: string, send: (abortSignal: AbortSignal) => Promise<T>) => Promise<T>;

/**
 * Sends requests with a time-out and retries. The SDK's own retries miss a body that is cut or stalls, and stop
 * altogether once many requests have failed.
 */
export function s3Requester(timeoutMs = TIMEOUT_MS): Requester {
  let wasAnswered = false;
  return async (where, send) => {
    for (let attempt = 1; ; attempt++) {
      const controller = new AbortController();
      // Each try gets longer, so that a slow link gets through in the end.
      const timer = setTimeout(() => controller.abort(), timeoutMs * (wasAnswered ? Math.min(attempt, 4) : 1));
      try {
        const result = await send(controller.signal);
        wasAnswered = true;
        return result;
      } catch (error) {
        wasAnswered ||= statusOf(error) !== undefined;
        const reason = controller.signal.aborted ? "timed out" : explain(error);
        if (!controller.signal.aborted && !mayPass(error)) throw new Failure(where, reason, { cause: error });
        if (attempt >= (wasAnswered ? ATTEMPTS : ATTEMPTS_UNANSWERED))
          throw new Failure(where, `${reason}, after ${attempt} tries`, { cause: error });
      } finally {
        clearTimeout(timer);
      }
      await sleep(Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** (attempt - 1)) * (0.5 + Math.random() / 2));
    }
  };
}

function mayPass(error: unknown): boolean {
  const [status, code] = [statusOf(error), errorCode(error)];
  if (error instanceof Error && PASSING.test(error.name)) return true;
  if (code !== undefined) return !PERMANENT.test(code);
  return (
    status !== undefined && (status === 408 || status === 429 || (status >= 500 && status < 507 && status !== 501))
  );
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
