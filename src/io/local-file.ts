import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { at } from "../base/errors.js";
import { LIMITS, megabytes } from "../base/limits.js";
import type { SourceDocument } from "../schema/types.js";

const CHUNK_BYTES = 1 << 16;

export function readLocalDocument(path: string): SourceDocument {
  return at(path, () => {
    const descriptor = openSync(path, "r");
    try {
      const stats = fstatSync(descriptor);
      checkSize(stats.size);
      return { origin: path, bytes: stats.isFile() ? readFileSync(descriptor) : readStream(descriptor) };
    } finally {
      closeSync(descriptor);
    }
  });
}

/** A named pipe or a device has no size to ask for, and may never end. */
function readStream(descriptor: number): Buffer {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const chunks: Buffer[] = [];
  let size = 0;
  for (;;) {
    const length = readSync(descriptor, buffer);
    if (length === 0) return Buffer.concat(chunks);
    size += length;
    checkSize(size);
    chunks.push(Buffer.from(buffer.subarray(0, length)));
  }
}

function checkSize(bytes: number): void {
  if (bytes > LIMITS.documentBytes) throw new Error(`is larger than the limit of ${megabytes(LIMITS.documentBytes)}`);
}
