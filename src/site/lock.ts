import { randomBytes } from "node:crypto";
import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, Failure, failureAt } from "../base/errors.js";
import type { Log } from "../base/log.js";
import { isAbsent } from "../io/files.js";

const HEARTBEAT_MS = 2000;
/** How long a holder on another host, or under a reused process id, may be silent. */
const EXPIRY_MS = 30_000;

export interface Lock {
  /** Throws if another run took this one for dead. */
  renew(): void;
  release(): void;
}

/**
 * Waits until no other run writes to `folder`. The lock is a folder with one file named for its holder. A rename
 * succeeds only onto an empty folder, and breaking a lock removes only that one name, so two waiters never both win.
 */
export async function lockFolder(folder: string, log: Log): Promise<Lock> {
  const lock = join(folder, ".lock");
  const name = `${process.pid}@${encodeURIComponent(hostname())}@${randomBytes(6).toString("hex")}`;
  for (let tries = 0; !tryLock(folder, lock, name); tries++) {
    if (tries === 10) log.progress(`waiting for another run that is writing to ${folder}`);
    if (!breakIfStale(lock)) await sleep(100);
  }
  for (const entry of readdirSync(folder)) {
    if (entry.startsWith(".lock-") && isDead(entry.slice(".lock-".length)))
      rmSync(join(folder, entry), { recursive: true, force: true });
  }

  const touch = (): boolean => attempt(() => utimesSync(join(lock, name), new Date(), new Date()));
  const heartbeat = setInterval(touch, HEARTBEAT_MS).unref();
  return {
    renew() {
      if (!touch()) throw new Failure(lock, "another run has taken over the site");
    },
    release() {
      clearInterval(heartbeat);
      rmSync(join(lock, name), { force: true });
      attempt(() => rmdirSync(lock));
    },
  };
}

function tryLock(folder: string, lock: string, name: string): boolean {
  const claim = `${lock}-${name}`;
  try {
    mkdirSync(claim, { recursive: true });
    writeFileSync(join(claim, name), "");
  } catch (error) {
    throw failureAt(folder, errorCode(error) === "EEXIST" ? new Error("is a file, not a folder") : error);
  }
  try {
    renameSync(claim, lock);
    return true;
  } catch (error) {
    rmSync(claim, { recursive: true });
    const isHeld = ["ENOTEMPTY", "EEXIST", ...(process.platform === "win32" ? ["EPERM"] : [])].includes(
      errorCode(error) ?? "",
    );
    if (isHeld) return false;
    throw failureAt(lock, error);
  }
}

function breakIfStale(lock: string): boolean {
  try {
    for (const holder of readdirSync(lock)) {
      if (!isDead(holder) && isRecent(statSync(join(lock, holder)).mtimeMs)) return false;
      rmSync(join(lock, holder), { force: true });
    }
    attempt(() => rmdirSync(lock));
  } catch (error) {
    if (!isAbsent(error)) throw failureAt(lock, error);
  }
  return true;
}

/** A time far ahead comes from a wrong clock, and would otherwise hold the lock until then. */
const isRecent = (time: number): boolean => Math.abs(Date.now() - time) < EXPIRY_MS;

function isDead(holder: string): boolean {
  const [pid, host] = holder.split("@");
  return host === encodeURIComponent(hostname()) && hasExited(Number(pid));
}

/** Of a process on this machine. */
export function hasExited(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return errorCode(error) === "ESRCH";
  }
}

function attempt(action: () => void): boolean {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}
