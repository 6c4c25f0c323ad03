import { closeSync, openSync, readSync } from "node:fs";
import { at } from "../base/errors.js";
import { LIMITS, megabytes } from "../base/limits.js";
import type { SourceDocument } from "../schema/types.js";

const room = Buffer.allocUnsafe(1 << 20);

/** It does not ask for the size: a named pipe or a device has none, and for a small file that costs as much as the read. */
export function readLocalDocument(path: string): SourceDocument {
  return at(path, () => {
    const descriptor = openSync(path, "r");
    try {
      return { origin: path, bytes: readToEnd(descriptor) };
    } finally {
      closeSync(descriptor);
    }
  });
}

function readToEnd(descriptor: number): Buffer {
  const chunks: Buffer[] = [];
  for (let size = 0; size <= LIMITS.documentBytes; ) {
    const length = readSync(descriptor, room, 0, room.length, null);
    if (length === 0) return chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
    size += length;
    chunks.push(Buffer.concat([room], length));
  }
  throw new Error(`is larger than the limit of ${megabytes(LIMITS.documentBytes)}`);
}
