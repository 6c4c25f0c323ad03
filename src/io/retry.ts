import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import { errorCode, Failure, failureAt, reasonOf, UsageError } from "../base/errors.js";
import { withShownUrls } from "../base/urls.js";

export interface RetryOptions {
  /** A function is asked after each failed try. */
  attempts?: number | (() => number);
  /** Whether a later try may go better. By default it may, unless the error is a bad certificate, URL or host name. */
  mayPass?: (error: unknown) => boolean;
  /** The cause in plain words. */
  explain?: (error: unknown) => string;
}

/** The server is busy or throttles, and may have said when to come back. */
export class Busy extends Error {
  constructor(
    message: string,
    readonly retryAfterMs = 0,
  ) {
    super(message);
  }
}

/** The Retry-After header holds seconds or a date. */
export function retryAfterMs(header = ""): number {
  return (/^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()) || 0;
}

const ATTEMPTS = 5;
/** Pauses double, and are then stretched by up to as much again, so that parallel requests spread out. */
const FIRST_PAUSE_MS = 125;
const LONGEST_PAUSE_MS = 4000;
const LONGEST_RETRY_AFTER_MS = 300_000;

const PERMANENT_CODE = /CERT|SSL|TLS|SELF_SIGNED|UNABLE_TO_|INVALID_ARG|INVALID_URL|ENOTFOUND|EPROTO/;

/** Whether the error is one of the network that no second try changes. */
export const isPermanent = (error: unknown): boolean => PERMANENT_CODE.test(errorCode(error) ?? "");

/**
 * Runs `work` until it succeeds, and otherwise throws a Failure at `where`, which must be fit to show.
 * A Failure from `work` is final.
 */
export async function retry<T>(
  where: string,
  work: (attempt: number) => Promise<T>,
  { attempts = ATTEMPTS, mayPass = (error) => !isPermanent(error), explain = reasonOf }: RetryOptions = {},
): Promise<T> {
  const giveUp = (error: unknown, note = ""): Failure =>
    new Failure(where, withShownUrls(explain(error)) + note, { cause: error });
  try {
    return await pRetry(work, {
      retries: Number.POSITIVE_INFINITY,
      minTimeout: FIRST_PAUSE_MS,
      maxTimeout: LONGEST_PAUSE_MS,
      randomize: true,
      async onFailedAttempt({ error, attemptNumber }) {
        if (error instanceof Failure || error instanceof UsageError) throw error;
        if (!mayPass(error)) throw giveUp(error);
        const retryAfterMs = error instanceof Busy ? error.retryAfterMs : 0;
        if (retryAfterMs > LONGEST_RETRY_AFTER_MS)
          throw giveUp(error, `; the server asks to come back in ${Math.ceil(retryAfterMs / 60_000)} minutes`);
        const allowed = typeof attempts === "number" ? attempts : attempts();
        if (attemptNumber >= allowed) throw giveUp(error, attemptNumber > 1 ? `, after ${attemptNumber} tries` : "");
        if (retryAfterMs > 0) await sleep(retryAfterMs);
      },
    });
  } catch (error) {
    // p-retry itself gives up on a TypeError.
    throw failureAt(where, error);
  }
}
