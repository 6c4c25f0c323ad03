import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { sha256, shortDigest } from "../base/digest.js";
import { Failure } from "../base/errors.js";
import type { Log } from "../base/log.js";
import { hasExited } from "../site/lock.js";
import { type Listed, STATE_FOLDER, type Store } from "./stores/store.js";

const HEARTBEAT_MS = 5000;
/** How long a publish on another machine may be silent before it counts as dead. */
const EXPIRY_MS = 60_000;

const CLAIM = /\/(\w+)-(\d+)-\w+\.lock$/;
const CONTENT = Buffer.from('{"formatVersion":1}\n');
/** A digest, since anyone may be able to list the bucket. */
const HOST = shortDigest(hostname());

/** Throws if another publish may have taken over. */
export type CheckLease = () => void;

/**
 * Runs `work` as the store's only writer. Each contender writes a claim and then lists them all, and goes on only if
 * it finds no other, so two never both do. That needs no conditional writes, which GCS ignores.
 */
export async function withLease<T>(store: Store, log: Log, work: (check: CheckLease) => Promise<T>): Promise<T> {
  const claim = `${STATE_FOLDER}/${HOST}-${process.pid}-${randomBytes(6).toString("hex")}.lock`;
  let renewed = await acquire(store, claim, log);
  const isLost = (): boolean => Date.now() - renewed > EXPIRY_MS - HEARTBEAT_MS;
  const renew = async (): Promise<void> => {
    const started = Date.now();
    if (isLost()) return;
    await store.write(claim, CONTENT, sha256(CONTENT));
    if (!isLost()) renewed = Math.max(renewed, started);
  };
  const renewals: Promise<void>[] = [];
  const heartbeat = setInterval(() => renewals.push(renew().catch(() => {})), HEARTBEAT_MS);
  try {
    return await work(() => {
      if (isLost()) throw new Failure(store.locate(claim), "could not be renewed in time; publish again");
    });
  } finally {
    clearInterval(heartbeat);
    await Promise.all(renewals);
    await store.remove(claim).catch((error) => log.warn(`${error.message}; this lock expires in a minute`));
  }
}

/** Returns the time at which the winning claim was made. */
async function acquire(store: Store, claim: string, log: Log): Promise<number> {
  for (let tries = 0; ; tries++) {
    const started = Date.now();
    await store.write(claim, CONTENT, sha256(CONTENT));
    const listed = await store.list(STATE_FOLDER);
    const now = listed.find(({ path }) => path === claim)?.modified;
    const others = listed.filter(({ path }) => path !== claim && CLAIM.test(path));
    if (now === undefined) throw new Failure(store.locate(claim), "was written, but the target does not list it");
    const dead = others.filter((other) => isDead(other, now));
    for (const { path } of dead) await store.remove(path);
    if (dead.length === others.length) return started;

    await store.remove(claim);
    if (tries === 2) log.progress(`waiting for another publish to ${store.locate("")}`);
    await sleep(Math.min(3000, 200 * 2 ** tries) * (0.5 + Math.random()));
  }
}

function isDead({ path, modified }: Listed, now: number): boolean {
  // A claim dated far ahead comes from a wrong clock, and would otherwise hold the lock until then.
  if (Math.abs(now - modified) > EXPIRY_MS) return true;
  const [, host, pid] = CLAIM.exec(path) ?? [];
  return host === HOST && hasExited(Number(pid));
}
