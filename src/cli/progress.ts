import type { Log } from "../base/log.js";
import { oneLine } from "./terminal.js";

const FIRST_AFTER_MS = 1000;
const EVERY_MS = 100;
const ERASE_LINE = "\r\x1b[K";

/** A line on standard error that is written over as a long run goes on. Only a terminal gets it. */
export class Progress {
  private readonly isWanted = process.stderr.isTTY && process.env.TERM !== "dumb";
  private dueAt = Date.now() + FIRST_AFTER_MS;
  private isShown = false;

  show(text: string): void {
    if (!this.isWanted || Date.now() < this.dueAt) return;
    this.dueAt = Date.now() + EVERY_MS;
    this.isShown = true;
    // A line that wraps could not be erased.
    process.stderr.write(ERASE_LINE + oneLine(text).slice(0, (process.stderr.columns || 80) - 1));
  }

  clear(): void {
    if (this.isShown) process.stderr.write(ERASE_LINE);
    this.isShown = false;
  }

  /** A log whose lines do not land in the middle of this one. */
  around(log: Log): Log {
    const cleared = (write: Log["warn"]) => (line: string) => {
      this.clear();
      write(line);
    };
    return { progress: cleared(log.progress), warn: cleared(log.warn) };
  }
}
