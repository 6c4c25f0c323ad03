import { describeError, Failure } from "../../base/errors.js";
import { silentLog } from "../../base/log.js";
import { checkDocument } from "../../check/document.js";
import { DuplicateResources } from "../../check/duplicates.js";
import { syntaxResult } from "../../check/findings.js";
import type { ResourceResult } from "../../check/results.js";
import { siteContext } from "../../check/site-context.js";
import { readRootIndex, type SiteFiles } from "../../indexes/site-files.js";
import { scanDocuments, YamlFailure } from "../../yaml/documents.js";
import type { CheckAnswer, Checked, CheckRequest } from "./messages.js";

// The entry of _checker.js. It runs in a worker, so that a large text does not freeze the page.

const ORIGIN = "manifest";

const KEPT_FILES = 200;
const files = new Map<string, Uint8Array | undefined>();

function siteAt(base: string): SiteFiles {
  const locate = (path: string): string => path;
  async function read(path: string): Promise<Uint8Array | undefined> {
    if (files.has(path)) return files.get(path);
    const response = await fetch(base + path).catch(() => undefined);
    if (!response) throw new Failure(path, "no answer");
    if (!response.ok && response.status !== 404) throw new Failure(path, `the host answered ${response.status}`);
    const bytes = response.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
    if (files.size >= KEPT_FILES) files.clear();
    files.set(path, bytes);
    return bytes;
  }
  return { locate, read };
}

async function check(request: CheckRequest): Promise<Checked> {
  const site = siteAt(request.site);
  const used = new Set<string>();
  const context = await siteContext({
    site,
    root: await readRootIndex(site),
    names: request.steps,
    added: request.added.length > 0 ? [request.added] : [],
    variant: "strict",
    log: silentLog,
    onUse: (collection) => used.add(collection),
  });
  const documents = [...scanDocuments(ORIGIN, request.text)];
  // A CRD may come after its resources.
  for (const document of documents) if (!(document instanceof YamlFailure)) context.given.offer(document);
  const duplicates = new DuplicateResources();
  const results: ResourceResult[] = [];
  for (const document of documents) {
    if (document instanceof YamlFailure) results.push(syntaxResult(ORIGIN, document));
    else results.push(duplicates.check(document, await checkDocument(document, context)));
  }
  return { results, used: [...used] };
}

addEventListener("message", async ({ data, ports: [port] }: MessageEvent<CheckRequest>) => {
  const answer: CheckAnswer = await check(data).catch((error) => ({ error: describeError(error) }));
  port?.postMessage(answer);
});
