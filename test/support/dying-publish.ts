import { vi } from "vitest";
import { Folder } from "../../src/publish/stores/folder.js";

/**
 * Lets `count` changes to a folder under `prefix` through and fails every later one, as if the process had died.
 * It lasts until the mocks are restored. The result says whether it came to that.
 */
export function dieAfter(count, prefix = "") {
  let left = count;
  for (const method of ["write", "copy", "remove"] as const) {
    const original = Folder.prototype[method];
    vi.spyOn(Folder.prototype, method).mockImplementation(function (...args) {
      const path = args[method === "copy" ? 1 : 0];
      if (path.endsWith(".lock") || !path.startsWith(prefix)) return original.apply(this, args);
      left--;
      return left >= 0 ? original.apply(this, args) : Promise.reject(new Error("died"));
    });
  }
  return { hasDied: () => left < 0 };
}
