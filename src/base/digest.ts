import { createHash } from "node:crypto";

export function sha256(...parts: (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex");
}

/** Tells versions of one thing apart, where hundreds of full digests would bloat the root index. */
export function shortDigest(...parts: (string | Uint8Array)[]): string {
  return sha256(...parts).slice(0, 16);
}
