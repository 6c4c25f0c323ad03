import { type Fragment, gatherBytes } from "./template.js";

export type { Fragment };

/** The file's bytes, for Node. `space` saves an allocation, if the caller is done with them before it passes the same again. */
export function bytesOf(fragment: Fragment, space?: Buffer): Buffer {
  const { size } = fragment;
  const bytes = space && space.length >= size ? space.subarray(0, size) : Buffer.allocUnsafe(size);
  gatherBytes(fragment, bytes);
  return bytes;
}
