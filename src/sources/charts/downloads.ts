import pLimit from "p-limit";
import { at, Failure } from "../../base/errors.js";
import { rememberedByText } from "../../base/sharing.js";
import { isUrl, shownUrl } from "../../base/urls.js";
import type { DownloadCache } from "../../io/cache.js";
import { goPatterns } from "../../schema/go-patterns.js";
import type { SourceDocument } from "../../schema/types.js";
import { isOci } from "../projects/crd-files.js";
import { type ChartIndex, downloadChart, noRepository, readIndex, versionsListed } from "./helm-repository.js";
import { listOciTags, NoSuchTag, pullChart, withTag } from "./oci.js";
import type { RemoteChart } from "./remote.js";
import { ChartFault, ChartStore } from "./store.js";
import { chooseVersion, isWholeVersion } from "./versions.js";

const AT_ONCE = 8;

/** The charts that one run needs. Each index, chart and file is asked for once. */
export class ChartDownloads {
  private readonly store: ChartStore;
  private readonly limit = pLimit(AT_ONCE);
  private readonly archives = new Map<string, Promise<SourceDocument>>();

  constructor(cache: DownloadCache | undefined) {
    this.store = new ChartStore(cache);
  }

  /** Fails with a ChartFault where a deploy would fail too. */
  archive(chart: RemoteChart): Promise<SourceDocument> {
    const key = JSON.stringify(chart);
    const fetch = (): Promise<SourceDocument> =>
      isOci(chart.repository) ? this.fromRegistry(chart) : this.fromRepository(chart);
    const archive = this.archives.get(key) ?? this.limit(fetch);
    this.archives.set(key, archive);
    return archive;
  }

  /** Such as a schema that a chart refers to. */
  readonly file = rememberedByText(
    (url): Promise<Buffer> => this.limit(async () => (await this.store.current(url, (body) => body)).body),
  );

  private readonly index = rememberedByText(async (repository): Promise<ChartIndex> => {
    const index = await readIndex(repository, this.store);
    if (typeof index === "number") throw noRepository(repository, index);
    return index;
  });

  private async fromRepository({ repository, name = "", version, tag }: RemoteChart): Promise<SourceDocument> {
    if (!isUrl(repository)) throw new Failure(shownUrl(repository), "is neither an http(s):// nor an oci:// address");
    const listed = versionsListed(await this.index(repository.replace(/\/+$/, "")), repository, name);
    const versions = listed.map((each) => each.version);
    const chosen = chosenAmong(versions, version || tag || "*", `${shownUrl(repository)}: ${name}`);
    return downloadChart(listed[versions.indexOf(chosen)] as (typeof listed)[number], this.store);
  }

  private async fromRegistry({ repository, name, version, filter, tag, digest }: RemoteChart): Promise<SourceDocument> {
    const address = repository.replace(/\/+$/, "") + (name ? `/${name}` : "");
    const pull = (chosen: string): Promise<SourceDocument> => pullChart(withTag(address, chosen), this.store);
    if (digest) return pullChart(`${address}@${digest}`, this.store);
    if (!version) return tag ? pull(tag) : pullChart(address, this.store);
    // Listing the tags may take many requests.
    const exact = isWholeVersion(version) && !filter ? await pull(version).catch(unlessNoSuchTag) : undefined;
    if (exact) return exact;
    const where = shownUrl(address);
    const isWanted = (each: string): boolean =>
      isWholeVersion(each) && (!filter || at(where, () => goPatterns(filter).test(each)));
    return pull(chosenAmong((await listOciTags(address)).filter(isWanted), version, where));
  }
}

function unlessNoSuchTag(error: unknown): undefined {
  if (!(error instanceof NoSuchTag)) throw error;
}

function chosenAmong(versions: readonly string[], wanted: string, where: string): string {
  const chosen = chooseVersion(versions, wanted);
  if (chosen !== undefined) return chosen;
  const newest = chooseVersion(versions);
  throw new ChartFault(where, `has no version ${wanted}${newest ? `; the newest is ${newest}` : ""}`);
}
