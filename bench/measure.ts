import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageFile } from "../src/io/package-info.js";

export interface Command {
  argv: string[];
  cwd?: string;
  env?: Record<string, string>;
  /** Runs before each timing, off the clock. */
  before?: () => void | Promise<void>;
  /** The exit status to expect; 0 by default. */
  status?: number;
}

/** One whole process. */
export interface Timing {
  seconds: number;
  megabytes: number;
}

/** A line of the benchmark's table. */
export interface Row {
  what: string;
  ours: string;
  beside: string;
  result: string;
  goal: string;
  met: boolean;
}

export type Benchmark = () => Promise<Row[]>;

const root = mkdtempSync(join(tmpdir(), "kubeschemas-bench-"));
process.once("exit", () => rmSync(root, { recursive: true, force: true }));

export const scratch = (): string => mkdtempSync(join(root, "s-"));

export const kubeschemas = (...args: string[]): string[] => [process.execPath, packageFile("dist/cli.js"), ...args];

/** Times a command, with its peak memory from GNU time. */
export async function time(command: Command): Promise<Timing> {
  await command.before?.();
  const { argv, cwd, env, status = 0 } = command;
  const report = join(root, "time.txt");
  // Extra certificates add about 100 ms to every start of Node, and nothing here uses TLS.
  const { NODE_EXTRA_CA_CERTS: _unused, ...inherited } = process.env;
  const started = performance.now();
  const child = spawn("/usr/bin/time", ["-o", report, "-f", "%M", ...argv], {
    cwd,
    env: { ...inherited, AWS_EC2_METADATA_DISABLED: "true", ...env },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const [errors, [code]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
  const seconds = (performance.now() - started) / 1000;
  if (code !== status)
    throw new Error(`${argv.join(" ")} exited with ${code}:\n${Buffer.concat(errors).toString().slice(-1000)}`);
  return { seconds, megabytes: (Number(readFileSync(report, "utf8").trim().split("\n").at(-1)) * 1024) / 1e6 };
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

export const seconds = ({ seconds: value }: Timing): string => `${value.toPrecision(3)} s`;

export const times = (ratio: number): string => `${ratio >= 20 ? ratio.toFixed(0) : ratio.toFixed(2)}×`;
