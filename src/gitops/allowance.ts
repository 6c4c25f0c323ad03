import { Failure } from "../base/errors.js";
import { LIMITS, megabytes } from "../base/limits.js";

/** The largest public charts and builds have about a thousand. */
const MOST_FILES = 10_000;

/** A chart or a build has taken all that it may. */
export class Exhausted extends Failure {}

/** What one chart or build may still read. Links, and bases that are included twice, can make a small repository endless. */
export class Allowance {
  private files = MOST_FILES;
  private bytes = LIMITS.documentBytes;

  spend(where: string, bytes: number): void {
    this.bytes -= bytes;
    if (--this.files < 0) throw new Exhausted(where, `reads more files than the limit of ${MOST_FILES}`);
    if (this.bytes < 0) throw new Exhausted(where, `reads more than the limit of ${megabytes(LIMITS.documentBytes)}`);
  }
}
