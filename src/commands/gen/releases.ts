import pLimit from "p-limit";
import { shortDigest } from "../../base/digest.js";
import { describeError, Failure } from "../../base/errors.js";
import { type Log, silentLog } from "../../base/log.js";
import { convertBuiltins } from "../../convert/builtin/convert.js";
import { readSpec } from "../../convert/openapi/spec.js";
import { factsFor } from "../../facts/index.js";
import type { CollectionSummary, ExtraLayout } from "../../model/indexes.js";
import type { SourceDocument } from "../../model/types.js";
import {
  isStableTag,
  MASTER,
  noSuchRelease,
  parseSelector,
  type Selector,
  selectReleases,
  sortTags,
} from "../../model/versions.js";
import type { SiteWriter } from "../../site/writer.js";
import type { ReleaseSource } from "../../sources/releases.js";
import { buildCollection, type Outcome, recipeOf, unchanged } from "./collection.js";

export interface ReleaseSettings {
  /** Releases and ranges, as `gen --version` takes them. */
  versions?: readonly string[];
  /** Every stable release, and master. */
  all?: boolean;
  /** Leave out the facts: the published spec and no more. */
  specOnly?: boolean;
  /** Also write the catalog layout. */
  catalog?: boolean;
  /** Check every file of the releases that the site holds already, and rebuild the damaged ones. */
  repair?: boolean;
  /** What is published elsewhere. A release that is current there is not built here. */
  published?: ReadonlyMap<string, CollectionSummary>;
  log?: Log;
}

const DOWNLOADS_AT_ONCE = 6;

/** Builds the chosen releases into a site. One that fails does not stop the others. */
export async function buildReleases(
  site: SiteWriter,
  source: ReleaseSource,
  settings: ReleaseSettings,
): Promise<Outcome[]> {
  const { log = silentLog, specOnly = false } = settings;
  const layouts: ExtraLayout[] = settings.catalog ? ["flat", "catalog"] : ["flat"];
  const selectors = (settings.versions ?? []).map(parseSelector);
  const named = new Map(selectors.flatMap((selector) => (selector.type === "exact" ? [[selector.tag, selector]] : [])));
  let listing: Promise<string[]> | undefined;
  const list = (): Promise<string[]> => (listing ??= source.list());

  async function build(tag: string): Promise<Outcome> {
    const facts = specOnly ? undefined : factsFor(tag);
    const recipe = recipeOf(facts?.digest, layouts, source.isSnapshot);
    const [local, published] = [site.summary(tag), settings.published?.get(tag)];
    const isThere = (): boolean =>
      settings.repair || named.has(tag) ? site.isIntact(tag) : site.isPresent(tag, layouts);
    if (source.hasFixedTags && tag !== MASTER) {
      if (local?.recipe === recipe && isThere()) return unchanged(local);
      if (!local && published?.recipe === recipe) return unchanged(published);
    }
    // The snapshot has no descriptions, so it never takes the place of the real release.
    if (source.isSnapshot && local?.recipe === recipeOf(facts?.digest, layouts, undefined) && isThere())
      return unchanged(local);

    const spec = await source.load(tag);
    if (!spec) throw new Failure(source.location, await whyAbsent(named.get(tag) ?? parseSelector(tag), list));
    const inputDigest = specDigest(spec.documents);
    const isPublished = !local && published?.recipe === recipe && published.inputDigest === inputDigest;
    const outcome = isPublished
      ? unchanged(published)
      : buildCollection(site, {
          name: tag,
          type: "release",
          layouts,
          facts: facts?.summary,
          origin: spec.documents[0]?.origin ?? source.location,
          inputDigest,
          recipe,
          convert: () => convertBuiltins(readSpec(spec.documents), facts),
        });
    spec.keep();
    return outcome;
  }

  const { tags, unmatched } = await chooseTags(selectors, settings.all ?? false, list, source.location);
  let done = 0;
  const outcomes = await pLimit(DOWNLOADS_AT_ONCE).map(tags, async (tag) => {
    const outcome = await build(tag).catch(
      (error): Outcome => ({ name: tag, status: "failed", error: describeError(error) }),
    );
    done++;
    if (tags.length > 1 && outcome.status !== "unchanged")
      log.progress(`[${done}/${tags.length}] ${tag} ${outcome.status}`);
    return outcome;
  });
  return [...outcomes, ...unmatched];
}

/** Asks for the list of tags only if a selector needs it. */
async function chooseTags(
  selectors: readonly Selector[],
  all: boolean,
  list: () => Promise<string[]>,
  location: string,
) {
  const chosen = new Set(all ? (await list()).filter((tag) => tag === MASTER || isStableTag(tag)) : []);
  if (all && chosen.size === 0) throw new Failure(location, "has no releases");
  const unmatched: Outcome[] = [];
  for (const selector of selectors) {
    const tags = selector.type === "exact" ? [selector.tag] : selectReleases(selector, await list());
    for (const tag of tags) chosen.add(tag);
    if (tags.length === 0) {
      unmatched.push({
        name: selector.text,
        status: "failed",
        error: `${location}: ${noSuchRelease(selector, await list())}`,
      });
    }
  }
  return { tags: [...sortTags(chosen), ...(chosen.has(MASTER) ? [MASTER] : [])], unmatched };
}

async function whyAbsent(selector: Selector, list: () => Promise<string[]>): Promise<string> {
  const available = await list().catch((error) => describeError(error));
  if (typeof available === "string")
    return `has no spec for ${selector.text}, and its releases cannot be listed (${available})`;
  return selectReleases(selector, available).length > 0
    ? `has no OpenAPI spec under ${selector.text}/api`
    : noSuchRelease(selector, available);
}

/** An old spec names its own release, and nothing else tells it from the patch before: leave that out. */
function specDigest(documents: readonly SourceDocument[]): string {
  return shortDigest(
    ...documents.flatMap(({ bytes }) => {
      const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
      const start = buffer.indexOf('"info":');
      const info =
        start < 0
          ? undefined
          : /^"info":\s*\{\s*"title":\s*"\w*",\s*"version":\s*"[\w.-]*"/.exec(
              buffer.toString("latin1", start, start + 200),
            )?.[0];
      return info ? [buffer.subarray(0, start), buffer.subarray(start + info.length)] : [buffer];
    }),
  );
}
