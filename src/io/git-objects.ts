import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import pLimit from "p-limit";
import { Failure } from "../base/errors.js";
import { gitEnvironment } from "./git.js";

/** The name that git gives a file with this content. */
export const blobId = (bytes: Uint8Array): string =>
  createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");

export interface TreeEntry {
  id: string;
  type: "folder" | "file" | "other";
}

/** Reads a repository's objects through one `git cat-file`, where a process for each of thousands would take minutes. */
export class GitObjects {
  private git: { child: ChildProcessWithoutNullStreams; output: AsyncIterator<Buffer> } | undefined;
  private unread: Buffer = Buffer.alloc(0);
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly folder: string,
    private readonly neededBy: string,
  ) {}

  /** Undefined if the repository lacks it. */
  read(id: string): Promise<Buffer | undefined> {
    return this.inTurn(async () => {
      this.started().child.stdin.write(`${id}\n`);
      while (!this.unread.includes("\n")) await this.fill(this.unread.length + 1);
      const header = await this.take(this.unread.indexOf("\n") + 1);
      const size = / (\d+)\n$/.exec(header.toString())?.[1];
      return size === undefined ? undefined : (await this.take(Number(size) + 1)).subarray(0, -1);
    });
  }

  /** A folder's entries by name. Each is a mode, a space, the name, a zero byte and 20 bytes of SHA-1. */
  async readTree(id: string): Promise<Map<string, TreeEntry>> {
    const bytes = await this.read(id);
    if (!bytes) throw new Failure(this.neededBy, `git did not fetch the folder ${id}`);
    const entries = new Map<string, TreeEntry>();
    for (let start = 0; start < bytes.length; ) {
      const [space, zero] = [bytes.indexOf(0x20, start), bytes.indexOf(0, start)];
      const mode = bytes.toString("latin1", start, space);
      const type = mode === "40000" ? "folder" : mode.startsWith("100") ? "file" : "other";
      start = zero + 21;
      entries.set(bytes.toString("utf8", space + 1, zero), { id: bytes.toString("hex", zero + 1, start), type });
    }
    return entries;
  }

  close(): void {
    this.git?.child.kill();
  }

  private started(): NonNullable<GitObjects["git"]> {
    if (this.git) return this.git;
    const env = { ...process.env, ...gitEnvironment() };
    const child = spawn("git", [`--git-dir=${this.folder}`, "cat-file", "--batch"], { env });
    // Whatever goes wrong shows as the end of its output.
    child.on("error", () => {}).stdin.on("error", () => {});
    child.stderr.resume();
    this.git = { child, output: child.stdout[Symbol.asyncIterator]() };
    return this.git;
  }

  private async take(length: number): Promise<Buffer> {
    await this.fill(length);
    const taken = this.unread.subarray(0, length);
    this.unread = this.unread.subarray(length);
    return taken;
  }

  private async fill(length: number): Promise<void> {
    const chunks = [this.unread];
    for (let size = this.unread.length; size < length; ) {
      const { done, value } = await this.started().output.next();
      if (done) throw new Failure(this.neededBy, "git cat-file ended early");
      chunks.push(value);
      size += value.length;
    }
    if (chunks.length > 1) this.unread = Buffer.concat(chunks);
  }
}
