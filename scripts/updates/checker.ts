// validate's verdict on a change, with no files but the site's.
import { silentLog } from "../../src/base/log.js";
import type { CheckContext } from "../../src/check/context.js";
import { checkDocument } from "../../src/check/document.js";
import type { ResourceResult } from "../../src/check/results.js";
import { siteContext } from "../../src/check/site-context.js";
import type { Circumstances } from "../../src/check/subject.js";
import { readRootIndex } from "../../src/indexes/site-files.js";
import { openSite } from "../../src/site/read.js";
import type { YamlDocument } from "../../src/yaml/documents.js";

export const documentOf = (value: unknown): YamlDocument => ({
  value,
  origin: "manifest",
  duplicateKeys: [],
  locate: () => ({ line: 1, column: 1 }),
});

/** With every gate on, as the servers that judge updates have them. */
export async function releaseContext(folder: string, version: string): Promise<CheckContext> {
  const site = openSite(folder);
  const root = await readRootIndex(site);
  const context = await siteContext({
    site,
    root,
    names: [`v${version}`],
    added: [],
    variant: "strict",
    log: silentLog,
  });
  return { ...context, gates: "all" };
}

/** Applied on the server's side, unless `circumstances` say otherwise. */
export const checkChange = (
  context: CheckContext,
  before: unknown,
  after: unknown,
  circumstances: Circumstances = {},
): Promise<ResourceResult> =>
  checkDocument(documentOf(after), context, { previous: before, apply: { way: "server" }, ...circumstances });
