import { familyOf } from "../../api/versions.js";
import { sha256 } from "../../base/digest.js";
import { compareText } from "../../base/text.js";
import { indexPath } from "../../indexes/indexes.js";
import { blobId } from "../../io/git-objects.js";
import { collectionOfPath } from "../../site/layout.js";
import { missingSource, type Write } from "../change.js";
import { encodeRecord, isAsWritten, recordPath } from "../journal.js";
import type { Plan } from "../plan.js";
import type { Selection } from "../selection.js";
import type { TargetState } from "../target-state.js";
import { IMPORTED } from "./clone.js";
import type { Snapshot } from "./snapshot.js";

export interface Commit {
  parent: Snapshot;
  state: TargetState;
  plan: Plan;
  selection: Selection;
  committer: string;
  message: string;
}

/** For each content, how a path gets it: `M 100644 :7` for one that is sent, `C <path>` for one that the parent has. */
type Commands = Map<string, string>;

/** A plan as one commit, in the language of `git fast-import`. All of it happens or none, so it needs no journal. */
export async function* importStream(commit: Commit): AsyncGenerator<string | Buffer> {
  const { parent, plan, committer, message } = commit;
  const writes = [...plan.changes.flatMap((change) => change.writes), ...ownFiles(plan)];
  const commands: Commands = new Map();
  for (const write of distinctContents(writes)) {
    const bytes = await bytesToSend(write, commit);
    const mark = `:${commands.size + 1}`;
    commands.set(write.sha256, bytes ? `M 100644 ${mark}` : `C ${write.from}`);
    if (bytes) yield* [`blob\nmark ${mark}\ndata ${bytes.length}\n`, bytes];
  }
  yield `commit ${IMPORTED}\ncommitter ${committer}\ndata ${Buffer.byteLength(message)}\n${message}\n`;
  if (parent.commit) yield `from ${parent.commit}\n`;
  yield writes.map(({ path, sha256: digest }) => `${commands.get(digest)} ${path}\n`).join("");
  yield (await pathsToDelete(commit)).map((path) => `D ${path}\n`).join("");
  yield "done\n";
}

/** The indexes, the files at the top, and the records of what no index names any more. */
function ownFiles({ changes, topFiles, deletes }: Plan): Write[] {
  const files = [...topFiles];
  for (const { name, index, leftovers } of changes) {
    if (index) files.push({ path: indexPath(name), bytes: index });
    if (!deletes && leftovers.length > 0)
      files.push({ path: recordPath("leftovers", name), bytes: encodeRecord(leftovers) });
  }
  return files.map(({ path, bytes }) => ({ path, bytes, size: bytes.length, sha256: sha256(bytes) }));
}

/**
 * The first write of each content. Git packs each file as a difference from the one before it, so the versions of one
 * file go side by side. That makes a push some thirty times smaller, without the search of a repack.
 */
function distinctContents(writes: readonly Write[]): Write[] {
  const firsts = new Map<string, { write: Write; key: string }>();
  for (const write of writes) {
    if (firsts.has(write.sha256)) continue;
    const { path } = write;
    firsts.set(write.sha256, { write, key: familyOf(collectionOfPath(path)) + path.slice(path.indexOf("/")) });
  }
  return [...firsts.values()].sort((a, b) => compareText(a.key, b.key)).map(({ write }) => write);
}

/** Undefined if the parent has the content where the plan thinks it does. */
async function bytesToSend(write: Write, { parent, selection }: Commit): Promise<Buffer | undefined> {
  const { from } = write;
  const bytes = write.bytes ?? (await selection.load(write.sha256));
  if (bytes) return from !== undefined && (await parent.blobAt(from)) === blobId(bytes) ? undefined : bytes;
  if (from !== undefined && (await parent.digestOf(from)) === write.sha256) return undefined;
  throw missingSource(parent.locate(from ?? write.path));
}

async function pathsToDelete({ parent, state, plan }: Commit): Promise<string[]> {
  const paths: string[] = [];
  for (const { name, leftovers } of plan.changes) {
    const isOurs = isAsWritten(leftovers);
    for (const { path } of plan.deletes ? leftovers : [])
      if (isOurs(path, await parent.digestOf(path))) paths.push(path);
    if (state.withLeftovers.has(name) && (plan.deletes || leftovers.length === 0))
      paths.push(recordPath("leftovers", name));
    // A branch that began as the copy of a folder may have one.
    if (state.unfinished.has(name)) paths.push(recordPath("unfinished", name));
  }
  return paths;
}
