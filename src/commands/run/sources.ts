import type { Outcome } from "../../generate/collection.js";
import { buildReleases } from "../../generate/releases.js";
import type { CollectionSummary } from "../../indexes/indexes.js";
import type { SiteWriter } from "../../site/writer.js";
import { openReleaseSource } from "../../sources/releases.js";
import { buildNamed, resolveProjects, resolveReleases } from "./build-sources.js";
import type { Resolved } from "./forgotten.js";
import type { RunSettings } from "./options.js";
import type { Pipeline } from "./read-pipeline.js";

export interface Sources extends Resolved {
  /** Builds those of `names` that a source has, unless they are `published` as they would be built. */
  build(
    site: SiteWriter,
    names: ReadonlySet<string>,
    published: ReadonlyMap<string, CollectionSummary>,
  ): Promise<Outcome[]>;
}

/** Lists the versions of the releases and the projects. */
export async function openSources(pipeline: Pipeline, run: RunSettings): Promise<Sources> {
  const { cache, repair, log } = run;
  const { catalog, specOnly, types } = pipeline;
  const source = openReleaseSource(run);
  const selection = [...pipeline.releases, ...run.versions];
  const releases = await resolveReleases(selection, source, log);
  const projects = await resolveProjects(pipeline.projects, { cache, log });
  return {
    selection: [...selection, ...projects.selection],
    names: [...releases.tags, ...projects.names],
    failures: [...releases.failures, ...projects.failures],
    async build(site, names, published) {
      const isDue = (name: string): boolean => names.has(name);
      const settings = { published, repair, refetch: repair, log };
      const versions = releases.tags.filter(isDue);
      const outcomes = await buildReleases(site, source, { ...settings, versions, catalog, specOnly, types });
      outcomes.push(...(await projects.build(site, projects.names.filter(isDue), settings)));
      for (const named of pipeline.named) {
        if (isDue(named.name)) outcomes.push(...(await buildNamed(site, named, { cache, specOnly, log })));
      }
      return outcomes;
    },
  };
}
