import { copyFileSync, existsSync, linkSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../base/digest.js";
import { readIfPresent, writeAtomically } from "../io/files.js";
import type { Stored } from "./layout.js";

/** Holds each distinct content once, named by its SHA-256. A site's paths are hard links to these files. */
export class ObjectStore {
  private readonly folder: string;
  /** What this run has written or found intact. */
  private readonly trusted = new Set<string>();

  constructor(site: string) {
    this.folder = join(site, ".objects");
  }

  pathOf(digest: string): string {
    return `${this.folder}/${digest}`;
  }

  put(bytes: Buffer): Stored {
    const digest = sha256(bytes);
    const path = this.pathOf(digest);
    // Editing a linked file in place changes the object too, so one from an earlier run is compared before it is reused.
    const isThere = this.trusted.has(digest) || (existsSync(path) && readIfPresent(path)?.equals(bytes));
    if (!isThere) writeAtomically(path, bytes);
    this.trusted.add(digest);
    return { sha256: digest, size: bytes.length };
  }

  /** Removes the objects that no path links to. */
  sweep(): void {
    if (!existsSync(this.folder)) return;
    for (const name of readdirSync(this.folder)) {
      if (statSync(this.pathOf(name)).nlink === 1) rmSync(this.pathOf(name));
    }
    this.trusted.clear();
  }
}

/** Some file systems have no hard links, and all limit their number. */
export function linkOrCopy(from: string, to: string): void {
  try {
    linkSync(from, to);
  } catch {
    copyFileSync(from, to);
  }
}
