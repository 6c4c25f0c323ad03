import { familyOf } from "../api/versions.js";
import { describeError } from "../base/errors.js";
import { rememberedByText } from "../base/sharing.js";
import type { CheckContext } from "../check/context.js";
import type { ListedProjects } from "../check/project-versions.js";
import { type ContextSettings, siteContext } from "../check/site-context.js";
import { chooseAdded } from "../generate/added.js";
import { chooseSteps, generateListed, hasOwnSite, openConfined, siteLocation } from "../generate/steps.js";
import { readRootIndex } from "../indexes/site-files.js";
import type { CheckSettings, Settings } from "./options.js";
import { mendingSite } from "./own-site.js";
import { renewalFor } from "./renewal.js";
import { checkedTemplates, findSchema } from "./schema-locations.js";

/** What the settings came to. */
export interface Collections extends Pick<ContextSettings, "names" | "added"> {
  /** A folder or a URL. */
  site: string;
}

export interface ValidateContext extends CheckContext {
  collections: Collections;
  /** The collections of `--with`, and the collections and files in which a kind has been found so far. */
  used: string[];
}

/** Opens the schemas that `settings` name, and finds others as resources need them. */
export async function contextFor(settings: Settings): Promise<ValidateContext> {
  const { checks, inputs, log } = settings;
  const { variant } = checks;
  const templates = checkedTemplates(checks.schemaLocations);
  const added = await chooseAdded(settings.site);
  const { site: stored, root, names } = await chooseSteps(settings.site);
  const site = settings.site.generate ? mendingSite(stored, root, settings.site) : stored;
  const used = added.flat();

  const context = await siteContext({
    site,
    // What an earlier run happened to leave in the cache does not say which version of a project is the newest.
    root: hasOwnSite(settings.site) ? root : { ...root, collections: [] },
    names,
    added,
    variant,
    log,
    renew: renewalFor(site, root),
    listed: settings.site.generate ? listedProjects(settings) : undefined,
    fallback: (name) => findSchema(templates, { ...name, variant, release: names.at(-1) }, inputs.boundary),
    onUse(source, subject) {
      used.push(source);
      log.progress(`using ${source} for ${subject}`);
    },
  });
  const collections = { site: siteLocation(settings.site), names, added };
  return { ...withChecks(context, checks), collections, used };
}

/** The same collections, and no others. It writes nothing, and calls `onEscape` where it would log or look further. */
export async function sealedContext(
  { site: location, names, added }: Collections,
  checks: CheckSettings,
  onEscape: () => undefined,
): Promise<CheckContext> {
  const site = openConfined(location);
  const root = await readRootIndex(site);
  const log = { warn: onEscape, progress: onEscape };
  const context = await siteContext({
    site,
    root,
    names,
    added,
    variant: checks.variant,
    log,
    renew: renewalFor(site, root),
  });
  return { ...withChecks(context, checks), findKinds: async () => onEscape() };
}

function withChecks(context: CheckContext, checks: CheckSettings): CheckContext {
  const { waive, ignoreMissingSchemas, gates, admission } = checks;
  return { ...context, waive, ignoreMissingSchemas, gates, admission };
}

/** A project that cannot be had leaves its resources without a schema, and the others are still checked. */
function listedProjects({ site, log }: Settings): ListedProjects {
  const list = () => import("../generate/listed-projects.js");
  const told = new Set<string>();
  // Each of a project's groups asks for it anew.
  const warn =
    (project: string) =>
    (error: unknown): undefined => {
      if (!told.has(project)) log.warn(`the project ${project} cannot be built: ${describeError(error)}`);
      told.add(project);
    };
  const builders = rememberedByText((group) =>
    rememberedByText(async (wanted) => {
      if (!(await list()).isListed(familyOf(wanted))) return undefined;
      return (await generateListed([wanted], site, group).catch(warn(wanted)))?.at(-1);
    }),
  );
  return {
    ownersOf: async (group) => (await list()).listedOwnersOf(group),
    versionsOf: rememberedByText(async (project) => {
      const { isListed, listedVersions } = await list();
      return (isListed(project) && (await listedVersions(project, site).catch(warn(project)))) || [];
    }),
    build: (wanted, group) => builders(group)(wanted),
  };
}
