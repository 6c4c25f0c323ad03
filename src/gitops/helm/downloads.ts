import { Failure } from "../../base/errors.js";
import { remembered } from "../../base/sharing.js";
import { shownUrl } from "../../base/urls.js";
import { type Item, type Place, unrendered, unseen } from "../../inputs/manifest.js";
import { DownloadCache } from "../../io/cache.js";
import type { RemoteChart } from "../../sources/charts/remote.js";
import type { Files } from "../../sources/projects/crd-files.js";
import { oncePerRun, type RenderSettings, trustedCache } from "../rendering.js";

/** Loaded on first use, since HTTP takes long to load. */
export const downloadsOf = oncePerRun(async (settings) => {
  const { ChartDownloads } = await import("../../sources/charts/downloads.js");
  const cache = trustedCache(settings);
  return new ChartDownloads(cache === undefined ? undefined : new DownloadCache(cache));
});

/** A chart's files. A source that is private or out of reach is no mistake of the repository, and leaves it unseen. */
export async function downloadedFiles(
  chart: RemoteChart,
  place: Place,
  settings: RenderSettings,
): Promise<Files | Item> {
  const name = `the chart ${chart.name ?? shownUrl(chart.repository)}`;
  if (!settings.allowRemote) return unseen(place, "remote", `${name} is not downloaded`);
  if (JSON.stringify(chart).includes("${")) return unseen(place, "variable", `${name} is named with an unset variable`);
  const { ChartFault } = await import("../../sources/charts/store.js");
  const archive = await (await downloadsOf(settings)).archive(chart).catch((error) => {
    if (error instanceof ChartFault) return unrendered(place, error.message);
    if (error instanceof Failure) return unseen(place, "cluster", `${name} cannot be downloaded: ${error.message}`);
    throw error;
  });
  return "type" in archive ? archive : unpackedFiles(archive.bytes, archive.origin);
}

/** By their paths from the folder of Chart.yaml. */
export const unpackedFiles = (archive: Uint8Array, origin: string): Promise<Files> => unpackOnce(archive)(origin);

const unpackOnce = remembered((bytes: Uint8Array) => {
  let files: Promise<Files> | undefined;
  async function unpacked(origin: string): Promise<Files> {
    const { unpack, withoutTopFolder } = await import("../../sources/charts/archive.js");
    return withoutTopFolder(await unpack({ origin, bytes }));
  }
  return (origin: string): Promise<Files> => (files ??= unpacked(origin));
});
