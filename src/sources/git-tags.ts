import { Failure } from "../base/errors.js";
import { withoutCredentials } from "../base/urls.js";
import { downloadPublic } from "./github.js";

const FLUSH = "0000";
const DELIMITER = "0001";

const packet = (line: string): string => (line.length + 4).toString(16).padStart(4, "0") + line;

/** Lists a repository's `v…` tags in one request of git's protocol v2, which has no REST quota. */
export async function listGitTags(remote: string): Promise<string[]> {
  const url = `${remote.replace(/\/+$/, "")}/git-upload-pack`;
  const { body } = await downloadPublic(url, {
    headers: { "git-protocol": "version=2", "content-type": "application/x-git-upload-pack-request" },
    body: packet("command=ls-refs\n") + DELIMITER + packet("ref-prefix refs/tags/v\n") + FLUSH,
  });
  const lines = readPackets(body.toString("latin1"));
  if (!lines)
    throw new Failure(
      withoutCredentials(url),
      "did not answer with a whole git tag list; --remote names another repository",
    );
  return lines.flatMap((line) => /^[0-9a-f]+ refs\/tags\/(\S+)/.exec(line)?.[1] ?? []);
}

/** Undefined unless `text` is packets up to a flush. */
function readPackets(text: string): string[] | undefined {
  const lines: string[] = [];
  for (let offset = 0; ; ) {
    const head = text.slice(offset, offset + 4);
    if (head === FLUSH) return lines;
    const length = /^[0-9a-f]{4}$/.test(head) ? Number.parseInt(head, 16) : 0;
    if (length < 4) return undefined;
    lines.push(text.slice(offset + 4, offset + length));
    offset += length;
  }
}
