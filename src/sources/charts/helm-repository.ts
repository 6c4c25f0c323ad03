import { Failure } from "../../base/errors.js";
import { isRecord, mapValues } from "../../base/json.js";
import { type FieldPath, listAt, member, textAt, valueAt } from "../../base/path.js";
import { nearest } from "../../base/spelling.js";
import { decodeText } from "../../base/text.js";
import { joinUrl, shownUrl } from "../../base/urls.js";
import { download } from "../../io/http.js";
import type { SourceDocument } from "../../schema/types.js";
import { scanDocuments, YamlFailure } from "../../yaml/documents.js";
import { isOci } from "../projects/crd-files.js";
import { pullChart, withTag } from "./oci.js";
import { ChartFault, ChartStore } from "./store.js";

/** One version of a chart, as its repository's index lists it. */
export interface ListedChart {
  version: string;
  url: string;
  /** The archive's SHA-256 in bare hex. */
  digest?: string | undefined;
}

/** The versions of each chart, with their URLs as they are written. */
export type ChartIndex = Record<string, ListedChart[]>;

const indexUrl = (repository: string): string => joinUrl(repository, "index.yaml");

/** `location` is the repository, or the repository followed by the chart's name, as an OCI address would be. */
export async function listCharts(location: string, name: string): Promise<ListedChart[]> {
  const index = await readIndex(location);
  if (typeof index !== "number") return versionsListed(index, location, name);

  const [, parent, last, query = ""] = /^(\w+:\/\/[^?]+)\/([^/?]+)\/?(\?.*)?$/.exec(location) ?? [];
  const above = parent ? await readIndex(parent + query) : undefined;
  if (typeof above === "object" && last) return versionsListed(above, parent + query, last);
  throw noRepository(location, index);
}

export const noRepository = (location: string, status: number): Failure =>
  new Failure(shownUrl(location), `is no Helm repository: its index.yaml answers HTTP ${status}`);

/** Or the status with which the server says that it has none. */
export async function readIndex(repository: string, store = new ChartStore()): Promise<ChartIndex | number> {
  const url = indexUrl(repository);
  // Through JSON also because each parsed string would keep the whole text, of tens of MB, in memory.
  const shorten = (body: Buffer): Buffer => Buffer.from(JSON.stringify(parseIndex(decodeText(body), shownUrl(url))));
  const { status, body } = await store.current(url, shorten, [403, 404]);
  return status === 200 ? JSON.parse(body.toString()) : status;
}

function parseIndex(text: string, origin: string): ChartIndex {
  const [document] = scanDocuments(origin, text);
  if (document instanceof YamlFailure)
    throw new Failure(origin, `is no index of a Helm repository: line ${document.position.line} ${document.reason}`);
  const entries = valueAt(document?.value, ["entries"]);
  if (!document || !isRecord(entries)) throw new Failure(origin, "is no index of a Helm repository: it has no entries");

  let lines: string[] | undefined;
  /** Without quotes the version 1.10 is the number 1.1. */
  const asWritten = (path: FieldPath): string | undefined => {
    const value = valueAt(document.value, path);
    if (typeof value !== "number" && typeof value !== "bigint") return textAt(value);
    const { line, column } = document.locate(path);
    lines ??= text.split(/\r\n?|\n/);
    return /:\s*([\w.+-]+)/.exec(lines[line - 1]?.slice(column - 1) ?? "")?.[1] ?? String(value);
  };
  return mapValues(entries, (versions, name) =>
    listAt(versions).flatMap((entry, index) => {
      const [version, digest] = ["version", "digest"].map((key) => asWritten(["entries", name, index, key]));
      const url = textAt(entry, "urls", 0);
      // Helm passes over an entry that it cannot read.
      return version && url && valueAt(entry, ["removed"]) !== true ? { version, url, digest } : [];
    }),
  );
}

export function versionsListed(index: ChartIndex, repository: string, name: string): ListedChart[] {
  const versions = member(index, name);
  if (versions) return versions.map((each) => ({ ...each, url: chartUrl(repository, each) }));
  const names = Object.keys(index);
  const likely = nearest(name, names);
  const hint = likely ? `did you mean "${likely}"?` : `it has ${names.slice(0, 5).join(", ") || "none"}`;
  throw new ChartFault(shownUrl(indexUrl(repository)), `has no chart named "${name}"; ${hint}`);
}

/** As in helm, a relative URL has the repository's query, and only the repository's own host gets its credentials. */
function chartUrl(repository: string, { url: written, version }: ListedChart): string {
  if (isOci(written)) return withTag(written, version);
  const base = new URL(joinUrl(repository, ""));
  if (!URL.canParse(written, base.href)) return written;
  const url = new URL(written, base);
  if (!URL.canParse(written)) url.search ||= base.search;
  if (url.origin === base.origin) Object.assign(url, { username: base.username, password: base.password });
  return url.href;
}

export async function downloadChart({ url, digest }: ListedChart, store = new ChartStore()): Promise<SourceDocument> {
  if (isOci(url)) return pullChart(url, store);
  const origin = shownUrl(url);
  const fetch = async (): Promise<Buffer> => (await download(url, { raw: true })).body;
  if (!digest) return { origin, bytes: await fetch() };
  return store.byDigest(origin, digest.includes(":") ? digest : `sha256:${digest}`, fetch);
}
