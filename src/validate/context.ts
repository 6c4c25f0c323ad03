import { describeError } from "../base/errors.js";
import type { CheckContext } from "../check/context.js";
import { type ContextSettings, siteContext } from "../check/site-context.js";
import { chooseAdded } from "../generate/added.js";
import { chooseSteps, generateListed, hasOwnSite } from "../generate/steps.js";
import type { Settings } from "./options.js";
import { checkedTemplates, findSchema } from "./schema-locations.js";

export interface ValidateContext extends CheckContext {
  /** The collections of `--with`, and the collections and files in which a kind has been found so far. */
  used: string[];
}

/** Opens the schemas that `options` name, and finds others as resources need them. */
export async function contextFor(settings: Settings): Promise<ValidateContext> {
  const { site: options, checks, log } = settings;
  const { variant, waive, ignoreMissingSchemas, gates, admission } = checks;
  const templates = checkedTemplates(checks.schemaLocations);
  const added = await chooseAdded(options);
  const { site, root, names } = await chooseSteps(options);
  const used = added.flat();

  const context = await siteContext({
    site,
    // What an earlier run happened to leave in the cache does not say which version of a project is the newest.
    root: hasOwnSite(options) ? root : { ...root, collections: [] },
    names,
    added,
    variant,
    log,
    moreCollections: options.generate ? listedProjects(settings) : undefined,
    fallback: (name) => findSchema(templates, { ...name, variant, release: names.at(-1) }),
    onUse(source, subject) {
      used.push(source);
      log.progress(`using ${source} for ${subject}`);
    },
  });
  return { ...context, waive, ignoreMissingSchemas, gates, admission, lookUpWaived: true, used };
}

/** Builds the newest version of each listed project that owns a group, as its turn comes. */
function listedProjects({ site, log }: Settings): ContextSettings["moreCollections"] {
  const built = new Map<string, string | undefined>();

  /** One that cannot be built leaves its resources without a schema, and the others are still checked. */
  async function build(project: string): Promise<string | undefined> {
    try {
      return (await generateListed([project], site)).at(-1);
    } catch (error) {
      log.warn(`the project ${project} cannot be built: ${describeError(error)}`);
      return undefined;
    }
  }

  return async function* (group, tried) {
    const { listedOwnersOf } = await import("../generate/listed-projects.js");
    for (const project of listedOwnersOf(group).filter((each) => !tried.has(each))) {
      if (!built.has(project)) built.set(project, await build(project));
      const name = built.get(project);
      if (name) yield name;
    }
  };
}
