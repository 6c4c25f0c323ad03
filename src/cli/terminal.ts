import { once } from "node:events";
import type { Log } from "../base/log.js";

/** Text from a spec or a server stays on its line, and cannot drive the terminal. */
export function oneLine(text: string): string {
  if (!/\p{Cc}/u.test(text)) return text;
  return text
    .replace(/\s+/g, (spaces) => (/[\r\n]/.test(spaces) ? " " : spaces))
    .replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

/** A line of results, on standard output. */
export function print(line = ""): void {
  process.stdout.write(`${oneLine(line)}\n`);
}

/** Lines of results. It waits for a slow reader, so that they do not pile up in memory. */
export const printLines = (lines: readonly string[]): Promise<void> => printStyled(lines.map(oneLine));

/** The same for lines that have been through `oneLine`, and may have colour. */
export async function printStyled(lines: readonly string[]): Promise<void> {
  const hasRoom = process.stdout.write(`${lines.join("\n")}\n`);
  // An error of the stream is told by its own listener.
  if (!hasRoom && process.stdout.writableNeedDrain) await once(process.stdout, "drain").catch(() => {});
}

/** Reports a failure, and makes the command exit with `status`. */
export function fail(message: string, status: 1 | 2 = 1): void {
  process.stderr.write(`error: ${oneLine(message)}\n`);
  process.exitCode = status;
}

export const terminalLog: Log = {
  progress: (line) => void process.stderr.write(`${oneLine(line)}\n`),
  warn: (line) => void process.stderr.write(`warning: ${oneLine(line)}\n`),
};
