import { LATEST, projectOf, versionName } from "../api/versions.js";
import { Failure } from "../base/errors.js";
import { collectionNames, findCollection, noSuchCollection } from "../indexes/find-collection.js";
import { ROOT_INDEX } from "../indexes/indexes.js";
import { readRootIndex } from "../indexes/site-files.js";
import { chooseSteps, hasOwnSite, openConfined, type SiteSettings } from "./steps.js";

/** The collections of each `--with`: one, or the steps of a span. A listed project is built if it may be. */
export async function chooseAdded(settings: SiteSettings): Promise<string[][]> {
  const added: string[][] = [];
  for (const text of new Set(settings.with)) added.push(await namesFor(text, settings));
  return added;
}

async function namesFor(text: string, settings: SiteSettings): Promise<string[]> {
  const choose = async (version: string): Promise<string[]> => (await chooseSteps({ ...settings, version })).names;
  if (projectOf(text)) return choose(text);

  const site = openConfined(settings.site, settings);
  const root = hasOwnSite(settings) ? await readRootIndex(site) : undefined;
  const found = root && findCollection(root, text);
  if (found) return [found.name];
  const { isListed } = await import("./listed-projects.js");
  if (settings.generate && isListed(text)) return choose(versionName(text, LATEST));

  if (!root) throw new Failure(settings.site, `is no site, and ${text} is no listed project; gen --crd adds CRDs`);
  const remedy = isListed(text) ? `; gen --project ${text} adds the listed project` : "";
  throw new Failure(site.locate(ROOT_INDEX), noSuchCollection(text, collectionNames(root)) + remedy);
}
