import { STATUS_CODES } from "node:http";
import { Failure, reasonOf } from "../base/errors.js";
import { joinUrl, shownUrl } from "../base/urls.js";
import type { Download } from "../io/http.js";
import { Busy, retry, retryAfterMs } from "../io/retry.js";
import { downloadPublic } from "./github.js";
import { Throttled } from "./throttled.js";

const FLUSH = "0000";
const DELIMITER = "0001";

/** GitHub throttles anonymous git with these, or with an ERR packet, even for a public repository (cli/cli#14329). */
const REFUSALS = [401, 403, 429];
const LONGEST_QUOTE = 300;

const packet = (line: string): string => (line.length + 4).toString(16).padStart(4, "0") + line;

/** Lists a repository's `v…` tags in one request of git's protocol v2, which has no REST quota. */
export async function listGitTags(remote: string): Promise<string[]> {
  const url = joinUrl(remote, "git-upload-pack");
  const where = shownUrl(url);
  try {
    const refs = await retry(where, () => listRefs(url));
    return refs.flatMap((line) => /^[0-9a-f]+ refs\/tags\/(\S+)/.exec(line)?.[1] ?? []);
  } catch (error) {
    if (!(error instanceof Failure && error.cause instanceof Refused)) throw error;
    const reason = reasonOf(error).slice(`${where}: `.length);
    throw new Throttled(where, `${reason}; GitHub throttles anonymous requests, and GITHUB_TOKEN raises the limit`);
  }
}

class Refused extends Busy {}

async function listRefs(url: string): Promise<string[]> {
  const answer = await downloadPublic(url, {
    headers: { "git-protocol": "version=2", "content-type": "application/x-git-upload-pack-request" },
    body: packet("command=ls-refs\n") + DELIMITER + packet("ref-prefix refs/tags/v\n") + FLUSH,
    accept: REFUSALS,
  });
  if (answer.status !== 200) throw refusalOf(answer);

  const { lines, isWhole } = readPackets(answer.body);
  const error = lines.find((line) => line.startsWith("ERR "));
  if (error) throw new Refused(`the server says ${quote(error.slice("ERR ".length))}`);
  if (isWhole) return lines;
  throw new Failure(shownUrl(url), "did not answer with a whole git tag list; --remote names another repository");
}

function refusalOf({ status, headers, body }: Download): Refused {
  const text = body.toString().trim();
  const isPlainText = text !== "" && !text.startsWith("<");
  const reason = `HTTP ${status} ${STATUS_CODES[status]}${isPlainText ? `, ${quote(text)}` : ""}`;
  return new Refused(reason, retryAfterMs(headers["retry-after"]));
}

/** A server's words on one line, without the control characters that a terminal would obey. */
function quote(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return `"${line.slice(0, LONGEST_QUOTE)}"`;
}

/** A whole answer ends in a flush packet. An ERR packet may have none after it. */
function readPackets(body: Buffer): { lines: string[]; isWhole: boolean } {
  const lines: string[] = [];
  for (let offset = 0; ; ) {
    const head = body.toString("latin1", offset, offset + 4);
    const length = /^[0-9a-f]{4}$/.test(head) ? Number.parseInt(head, 16) : 0;
    if (length < 4) return { lines, isWhole: head === FLUSH };
    lines.push(body.toString("utf8", offset + 4, offset + length));
    offset += length;
  }
}
