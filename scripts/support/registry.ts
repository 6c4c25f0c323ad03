import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { freePorts } from "./free-port.js";

export interface RunningRegistry {
  host: string;
  /** The GET requests since the last call, by their path. */
  asked(): string[];
  stop(): Promise<void>;
}

/** Starts Debian's docker-registry on loopback, with an empty store. */
export async function startRegistry(): Promise<RunningRegistry> {
  const [port] = await freePorts(1);
  const host = `127.0.0.1:${port}`;
  const folder = mkdtempSync(join(tmpdir(), "kubeschemas-registry-"));
  const config = { version: 0.1, storage: { filesystem: { rootdirectory: folder } }, http: { addr: host } };
  writeFileSync(join(folder, "config.json"), JSON.stringify(config));
  const server = spawn("docker-registry", ["serve", join(folder, "config.json")], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  await once(server, "spawn");
  const kill = (): boolean => server.kill("SIGKILL");
  const exited = once(server, "exit");
  process.once("exit", kill);

  let accessLog = "";
  server.stdout.on("data", (chunk) => {
    accessLog += chunk;
  });
  while (!(await fetch(`http://${host}/v2/`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null) throw new Error(`docker-registry did not start at ${host}`);
    await sleep(100);
  }
  return {
    host,
    asked() {
      const paths = accessLog.match(/(?<="GET )[^\s?]+/g) ?? [];
      accessLog = "";
      return paths;
    },
    async stop() {
      kill();
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
