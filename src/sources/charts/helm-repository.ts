import { FAILSAFE_SCHEMA, load } from "js-yaml";
import * as v from "valibot";
import { Failure, reasonOf } from "../../base/errors.js";
import { isRecord } from "../../base/json.js";
import { nearest } from "../../base/spelling.js";
import { decodeText } from "../../base/text.js";
import { joinUrl, shownUrl } from "../../base/urls.js";
import { download } from "../../io/http.js";
import type { SourceDocument } from "../../schema/types.js";
import { isOci } from "../projects/crd-files.js";
import { checkDigest } from "./archive.js";
import { pullChart } from "./oci.js";

const IndexEntrySchema = v.object({
  version: v.string(),
  urls: v.tupleWithRest([v.string()], v.string()),
  digest: v.optional(v.string()),
  removed: v.optional(v.string()),
});

/** One version of a chart, as its repository's index lists it. */
export interface ListedChart {
  version: string;
  url: string;
  /** The archive's SHA-256 in bare hex. */
  digest?: string | undefined;
}

/** `location` is the repository, or the repository followed by the chart's name, as an OCI address would be. */
export async function listCharts(location: string, name: string): Promise<ListedChart[]> {
  const index = await download(joinUrl(location, "index.yaml"), { accept: [403, 404] });
  if (index.status === 200) return chartsIn(index.body, location, name);

  const [, parent, last, query = ""] = /^(\w+:\/\/[^?]+)\/([^/?]+)\/?(\?.*)?$/.exec(location) ?? [];
  const above = parent && (await download(joinUrl(parent + query, "index.yaml"), { accept: [403, 404] }));
  if (above && above.status === 200 && last) return chartsIn(above.body, parent + query, last);
  throw new Failure(shownUrl(location), `is no Helm repository: its index.yaml answers HTTP ${index.status}`);
}

function chartsIn(index: Buffer, repository: string, name: string): ListedChart[] {
  const origin = shownUrl(joinUrl(repository, "index.yaml"));
  const entries = entriesOf(index, origin);
  const versions = Object.hasOwn(entries, name) ? entries[name] : undefined;
  if (!Array.isArray(versions)) {
    const names = Object.keys(entries);
    const likely = nearest(name, names);
    const hint = likely ? `did you mean "${likely}"?` : `it has ${names.slice(0, 5).join(", ") || "none"}`;
    throw new Failure(origin, `has no chart named "${name}"; ${hint}`);
  }
  // Helm passes over an entry that it cannot read.
  const listed = versions.filter((entry) => v.is(IndexEntrySchema, entry)).filter(({ removed }) => removed !== "true");
  // A copy, since each parsed string would keep the whole index in memory.
  return structuredClone(
    listed.map(({ version, urls, digest }) => ({ version, url: chartUrl(repository, urls[0]), digest })),
  );
}

function entriesOf(index: Buffer, origin: string): Record<string, unknown> {
  let parsed: unknown;
  try {
    // Every value is read as text, or the version 1.10 would be 1.1.
    parsed = load(decodeText(index), { schema: FAILSAFE_SCHEMA, json: true });
  } catch (error) {
    throw new Failure(origin, `is no index of a Helm repository: ${reasonOf(error).split("\n")[0]}`);
  }
  if (isRecord(parsed) && isRecord(parsed.entries)) return parsed.entries;
  throw new Failure(origin, "is no index of a Helm repository: it has no entries");
}

/** As in helm, a relative URL has the repository's query, and only the repository's own host gets its credentials. */
function chartUrl(repository: string, written: string): string {
  const base = new URL(joinUrl(repository, ""));
  if (isOci(written) || !URL.canParse(written, base.href)) return written;
  const url = new URL(written, base);
  if (!URL.canParse(written)) url.search ||= base.search;
  if (url.origin === base.origin) Object.assign(url, { username: base.username, password: base.password });
  return url.href;
}

export async function downloadChart({ url, digest }: ListedChart): Promise<SourceDocument> {
  if (isOci(url)) return pullChart(url);
  const archive = { origin: shownUrl(url), bytes: (await download(url, { raw: true })).body };
  if (digest) checkDigest(archive, digest.includes(":") ? digest : `sha256:${digest}`);
  return archive;
}
