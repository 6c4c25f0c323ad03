import { sep } from "node:path";
import { familyOf, pickAll } from "../api/versions.js";
import { Failure, UsageError } from "../base/errors.js";
import { type Log, silentLog } from "../base/log.js";
import type { CollectionSummary } from "../indexes/indexes.js";
import { requireSelection } from "../indexes/require-selection.js";
import { readRootIndex } from "../indexes/site-files.js";
import { realPath } from "../io/boundary.js";
import { openSite } from "../site/read.js";
import { verifySite } from "../site/verify.js";
import type { PublishReport } from "./report.js";
import { Selection } from "./selection.js";
import { parseTarget, publishTo, type Target, type TargetSettings } from "./target.js";

export interface PublishOptions extends TargetSettings {
  /** The site's folder. */
  site: string;
  /** `s3://bucket/prefix`, a folder, a `.tar.gz` file or, with `branch`, a git repository. */
  target: string;
  /** Ranges, releases and names of collections. By default, the whole site. */
  select?: readonly string[];
  /** False leaves the descriptions out of the schemas. */
  descriptions?: boolean;
  /** Delete what kubeschemas published earlier and this publish does not hold. */
  prune?: boolean;
  /** Ask the target about each file, and mend its damaged indexes and records. */
  repair?: boolean;
  /** Publish a collection that has lost many of its kinds. */
  allowShrink?: boolean;
  dryRun?: boolean;
  log?: Log;
}

/** What `publish` does. */
export async function publishSite(options: PublishOptions): Promise<PublishReport> {
  const { site, select, descriptions = true, log = silentLog } = options;
  const { prune = false, repair = false, allowShrink = false, dryRun = false } = options;
  const target = parseTarget(options.target, options);
  checkApart(site, target);
  const { collections } = await readRootIndex(openSite(site));
  const selection = new Selection(site, selected(site, collections, select, log), () => descriptions);
  await requireSound(site);
  // What `select` picks in the target stays, though the site lacks it: the site's source may have forgotten it.
  const keep = (published: string[]): Iterable<string> =>
    select && !allowShrink ? pickAll(select, [...new Set([...published, ...collections.map(({ name }) => name)])]) : [];
  return publishTo(target, { selection, keep: prune ? keep : undefined, prune, repair, allowShrink, dryRun, log });
}

export async function requireSound(site: string): Promise<void> {
  const [first, ...others] = (await verifySite(site)).problems;
  const more = others.length > 0 ? ` (and ${others.length} more, which verify lists)` : "";
  if (first) throw new Failure(site, `fails verify, so nothing is published: ${first}${more}`);
}

export function checkApart(site: string, target: Target): void {
  if (target.type !== "folder") return;
  if ((realPath(target.path) + sep).startsWith(realPath(site) + sep))
    throw new UsageError(`the target ${target.path} is the site or lies in it: choose a folder outside ${site}`);
}

function selected(site: string, all: CollectionSummary[], selection: readonly string[] | undefined, log: Log) {
  const names = all.map(({ name }) => name);
  const chosen = selection ? requireSelection(selection, names, site) : new Set(names);
  if (chosen.size === 0) throw new Failure(site, "holds no collections");
  const families = new Set(["", ...[...chosen].map(familyOf)]);
  const passedOver = [...new Set(names.map(familyOf))].filter((family) => !families.has(family));
  if (passedOver.length > 0) log.progress(`not selected, since a range picks only releases: ${passedOver.join(", ")}`);
  return all.filter(({ name }) => chosen.has(name));
}
