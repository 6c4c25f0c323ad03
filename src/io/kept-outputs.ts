import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { sha256 } from "../base/digest.js";
import { writeAtomically } from "./files.js";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
/** A large repository fills about 10 MB. */
const MOST_BYTES = 100_000_000;

/**
 * What programs printed, by the digest of all that they were given. An output may hold a Secret, so it is encrypted
 * under that digest, which is kept nowhere: only who has every input can read it, and damage shows.
 */
export class KeptOutputs {
  private readonly folder: string;
  /** Counted at the first write. */
  private bytes: number | undefined;

  constructor(
    cache: string,
    private readonly mostBytes = MOST_BYTES,
  ) {
    // The name carries the format's version.
    this.folder = join(cache, "renderings-v1");
  }

  get(digest: string): Buffer | undefined {
    return orNothing(() => {
      const sealed = readFileSync(this.pathOf(digest));
      const decipher = createDecipheriv(CIPHER, Buffer.from(digest, "hex"), sealed.subarray(0, NONCE_BYTES));
      decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
      const packed = Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
      orNothing(() => utimesSync(this.pathOf(digest), new Date(), new Date()));
      return inflateRawSync(packed);
    });
  }

  set(digest: string, output: Buffer): void {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, Buffer.from(digest, "hex"), nonce);
    const packed = deflateRawSync(output, { level: 1 });
    const sealed = Buffer.concat([nonce, cipher.update(packed), cipher.final(), cipher.getAuthTag()]);
    orNothing(() => {
      writeAtomically(this.pathOf(digest), sealed);
      this.bytes = this.bytes === undefined ? this.trim(this.mostBytes) : this.bytes + sealed.length;
      if (this.bytes > this.mostBytes) this.bytes = this.trim(this.mostBytes * 0.75);
    });
  }

  /** Removes what was used longest ago. Returns the size of the rest. */
  private trim(mostBytes: number): number {
    const entries = readdirSync(this.folder).flatMap((name) => {
      const path = join(this.folder, name);
      const stats = /^[0-9a-f]{64}/.test(name) ? statSync(path, { throwIfNoEntry: false }) : undefined;
      return stats ? { path, size: stats.size, usedAt: stats.mtimeMs } : [];
    });
    let total = entries.reduce((sum, { size }) => sum + size, 0);
    for (const { path, size } of entries.sort((a, b) => a.usedAt - b.usedAt)) {
      if (total <= mostBytes) break;
      rmSync(path, { force: true });
      total -= size;
    }
    return total;
  }

  private pathOf(digest: string): string {
    return join(this.folder, sha256(digest));
  }
}

/** An entry that is absent or damaged, and a disk that is full or read-only, only cost time. */
function orNothing<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
