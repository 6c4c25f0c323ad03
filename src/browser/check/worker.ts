import { describeError } from "../../base/errors.js";
import { silentLog } from "../../base/log.js";
import type { CheckContext } from "../../check/context.js";
import { checkDocument } from "../../check/document.js";
import { DuplicateResources, hasName } from "../../check/duplicates.js";
import { syntaxResult } from "../../check/findings.js";
import type { Remedies } from "../../check/remedies.js";
import type { ResourceResult } from "../../check/results.js";
import { siteContext } from "../../check/site-context.js";
import { readRootIndex, type SiteFiles } from "../../indexes/site-files.js";
import { scanDocuments, YamlFailure } from "../../yaml/documents.js";
import { download } from "../download.js";
import type { NamedText } from "./files.js";
import type { CheckAnswer, Checked, CheckRequest } from "./messages.js";
import { withoutBlameForNoSchema } from "./no-schema.js";

// The entry of _checker.js. It runs in a worker, so that a large text does not freeze the page.

const REMEDIES: Remedies = {
  noRelease: "only custom resources can be checked here",
  noCrd: "paste its CRD too, to have it checked",
  otherVersion: "you can choose another above",
  deployedVersion: "choose the version that is deployed above",
};

const KEPT_FILES = 200;
const kept = new Map<string, Uint8Array>();

/** Digests are not compared: a host that caches each file on its own may serve an index and a schema of two nights. */
function siteAt(base: string): SiteFiles {
  async function read(path: string): Promise<Uint8Array | undefined> {
    const bytes = kept.get(path) ?? (await download(base, path));
    if (kept.size >= KEPT_FILES) kept.clear();
    if (bytes) kept.set(path, bytes);
    return bytes;
  }
  return { locate: (path) => path, read };
}

async function check({ site: base, steps, added, gates, files }: CheckRequest): Promise<Checked> {
  const site = siteAt(base);
  const used = new Set<string>();
  const context = await siteContext({
    site,
    root: await readRootIndex(site),
    names: steps,
    added,
    variant: "strict",
    log: silentLog,
    onUse: (collection) => used.add(collection),
  });
  const results = await checkTogether(files, { ...context, gates, remedies: REMEDIES });
  return { results: await withoutBlameForNoSchema(results, site), used: [...used] };
}

async function checkTogether(files: readonly NamedText[], context: CheckContext): Promise<ResourceResult[]> {
  const scanned = files.flatMap(({ name, text }) => [...scanDocuments(name, text)].map((read) => ({ name, read })));
  const documents = scanned.flatMap(({ read }) => (read instanceof YamlFailure ? [] : read));
  // A CRD or a policy may come after its resources.
  for (const document of documents) context.given.offer(document);
  if (context.given.furtherKinds().length > 0) for (const document of documents) context.given.offerFurther(document);

  const duplicates = new DuplicateResources();
  const results: ResourceResult[] = [];
  for (const { name, read } of scanned) {
    if (read instanceof YamlFailure) results.push(syntaxResult(name, read));
    else {
      const result = await checkDocument(read, context);
      results.push(hasName(read) ? duplicates.check(result) : result);
    }
  }
  return results;
}

addEventListener("message", async ({ data, ports: [port] }: MessageEvent<CheckRequest>) => {
  const answer: CheckAnswer = await check(data).catch((error) => ({ error: describeError(error) }));
  port?.postMessage(answer);
});
