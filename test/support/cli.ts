import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll } from "vitest";
import { removeScratch, scratch } from "../../scripts/support/scratch.js";
import { packageFile } from "../../src/io/package-info.js";

export const CLI = packageFile("dist/cli.cjs");

afterAll(removeScratch);

export { scratch };

/** Starts a program with a cache of its own and no proxy. `done` resolves with what it printed. */
export function start(program, args, { input = "", env = {}, cwd = scratch() } = {}) {
  const inherited = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(https?_proxy|GITHUB_.*|KUBECONFIG)$/i.test(name)),
  );
  const child = spawn(program, args, { cwd, env: { ...inherited, XDG_CACHE_HOME: scratch(), ...env } });
  child.stdin.on("error", () => {}).end(input);
  const text = async (stream) => Buffer.concat(await stream.toArray()).toString();
  const exited = new Promise((resolve, reject) => child.on("close", resolve).on("error", reject));
  const done = Promise.all([exited, text(child.stdout), text(child.stderr)]).then(([status, stdout, stderr]) => ({
    status,
    stdout,
    stderr,
  }));
  return { child, done };
}

export const run = (program, args, options = {}) => start(program, args, options).done;

/** Runs the built command. */
export const kubeschemas = (args, options = {}) => run(process.execPath, [CLI, ...args], options);

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
