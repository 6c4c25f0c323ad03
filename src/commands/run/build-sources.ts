import { describeError } from "../../base/errors.js";
import type { Log } from "../../base/log.js";
import { noSuchRelease, parseSelector, selectReleases } from "../../model/versions.js";
import type { SiteWriter } from "../../site/writer.js";
import type { ReleaseSource } from "../../sources/releases.js";
import type { Outcome } from "../gen/collection.js";
import type { NamedSource } from "./read-pipeline.js";

const failure = (name: string, error: string): Outcome => ({ name, status: "failed", error });

/** The tags that a selection stands for. Exact ones need no list, so they outlast its failure. */
export async function resolveReleases(selection: readonly string[], source: ReleaseSource) {
  const selectors = selection.map(parseSelector);
  const tags = new Set(selectors.flatMap((selector) => (selector.type === "exact" ? [selector.tag] : [])));
  const open = selectors.filter(({ type }) => type !== "exact");
  const failures: Outcome[] = [];
  try {
    const available = open.length > 0 ? await source.list() : [];
    for (const selector of open) {
      const picked = selectReleases(selector, available);
      for (const tag of picked) tags.add(tag);
      if (picked.length === 0)
        failures.push(failure(selector.text, `${source.location}: ${noSuchRelease(selector, available)}`));
    }
  } catch (error) {
    failures.push(failure(open.map(({ text }) => text).join(", "), describeError(error)));
  }
  return { tags: [...tags], failures };
}

export interface NamedSettings {
  cache?: string;
  specOnly?: boolean;
  log: Log;
}

/** A source that fails is an outcome, so that the others go on. */
export async function buildNamed(site: SiteWriter, source: NamedSource, settings: NamedSettings): Promise<Outcome[]> {
  try {
    if (source.type === "clusters")
      return await (await import("../gen/cluster.js")).buildCluster(site, { ...source, ...settings });
    if (source.type === "crds")
      return await (await import("../gen/crds.js")).buildCrds(site, { ...source, ...settings });
    return await (await import("../gen/openapi.js")).buildOpenApi(site, { ...source, ...settings });
  } catch (error) {
    return [failure(source.name, describeError(error))];
  }
}
