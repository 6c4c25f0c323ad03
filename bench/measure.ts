import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../scripts/support/scratch.js";
import { packageFile } from "../src/io/package-info.js";

export interface Command {
  argv: string[];
  cwd?: string;
  env?: Record<string, string>;
  /** Runs before each timing, off the clock. */
  before?: () => void | Promise<void>;
  /** The exit statuses to expect; 0 by default. */
  statuses?: number[];
}

/** One whole process. */
export interface Timing {
  seconds: number;
  megabytes: number;
}

export interface Measured extends Timing {
  /** With those of the programs that it started. */
  cpuSeconds: number;
}

const report = join(scratch(), "time.txt");

export const kubeschemas = (...args: string[]): string[] => [process.execPath, packageFile("dist/cli.cjs"), ...args];

/** Times a command, with its peak memory from GNU time. */
export async function time(command: Command): Promise<Measured> {
  await command.before?.();
  const { argv, cwd, env, statuses = [0] } = command;
  // Extra certificates add about 100 ms to every start of Node, and nothing here uses TLS.
  const { NODE_EXTRA_CA_CERTS: _unused, ...inherited } = process.env;
  const started = performance.now();
  const child = spawn("/usr/bin/time", ["-o", report, "-f", "%U %S %M", ...argv], {
    cwd,
    env: { ...inherited, AWS_EC2_METADATA_DISABLED: "true", ...env },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const [errors, [code]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
  const seconds = (performance.now() - started) / 1000;
  if (!statuses.includes(code))
    throw new Error(`${argv.join(" ")} exited with ${code}:\n${Buffer.concat(errors).toString().slice(-1000)}`);
  const figures = readFileSync(report, "utf8").trim().split("\n").at(-1) ?? "";
  const [user = 0, system = 0, kibibytes = 0] = figures.split(" ").map(Number);
  return { seconds, cpuSeconds: user + system, megabytes: (kibibytes * 1024) / 1e6 };
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** Runs the commands in turn, so that a drift in the machine's speed hits all alike, and gives each one's medians. */
export async function timeInTurn<const C extends readonly Command[]>(
  runs: number,
  commands: C,
): Promise<{ [K in keyof C]: Timing }> {
  const timings = commands.map((): Timing[] => []);
  for (let run = 0; run < runs; run++) {
    for (const [position, command] of commands.entries()) timings[position]?.push(await time(command));
  }
  const medians = timings.map((each) => ({
    seconds: median(each.map((t) => t.seconds)),
    megabytes: median(each.map((t) => t.megabytes)),
  }));
  return medians as { [K in keyof C]: Timing };
}

/** A command that writes `folder`, which is removed before each run. */
export function writing(folder: string, argv: string[]): Command {
  return { argv, before: () => rmSync(folder, { recursive: true, force: true }) };
}
