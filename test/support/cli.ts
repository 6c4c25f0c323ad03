import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";
import { packageFile } from "../../src/io/package-info.js";

export const CLI = packageFile("dist/cli.js");

const scratchRoot = mkdtempSync(join(tmpdir(), "kubeschemas-test-"));
afterAll(() => rmSync(scratchRoot, { recursive: true, force: true }));

/** A new folder that holds `files` (an object is written as JSON), removed after the test file. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(scratchRoot, "s-"));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(
      join(folder, path),
      typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content),
    );
  }
  return folder;
}

/** Starts a program with a cache of its own and no proxy. `done` resolves with what it printed. */
export function start(program, args, { input = "", env = {}, cwd = scratchRoot } = {}) {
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
