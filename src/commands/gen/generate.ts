import { silentLog } from "../../base/log.js";
import { parseSelector } from "../../model/versions.js";
import { writeSite } from "../../site/writer.js";
import { openReleaseSource, type SourceSettings, snapshotSource } from "../../sources/releases.js";
import type { Outcome } from "./collection.js";
import { buildReleases, type ReleaseSettings } from "./releases.js";

export interface GenerateReleasesOptions extends ReleaseSettings, SourceSettings {
  /** The site's folder. */
  out: string;
  /** Build the release that ships with the package, and nothing else. */
  snapshot?: boolean;
}

/** What `gen --version`, `gen --all` and `gen --snapshot` do. */
export async function generateReleases(options: GenerateReleasesOptions): Promise<Outcome[]> {
  // A mistyped release is refused before the site's folder is made.
  options.versions?.forEach(parseSelector);
  const source = options.snapshot ? snapshotSource() : openReleaseSource(options);
  const settings = options.snapshot ? { ...options, versions: [], all: true } : options;
  return writeSite(options.out, options.log ?? silentLog, (site) => buildReleases(site, source, settings));
}
