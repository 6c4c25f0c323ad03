import { LATEST, pickOne, projectOf, versionName } from "../api/versions.js";
import { Failure } from "../base/errors.js";
import { nearest } from "../base/spelling.js";
import { ROOT_INDEX, type RootIndex } from "../indexes/indexes.js";
import { readRootIndex } from "../indexes/site-files.js";
import { openSite } from "../site/read.js";
import { chooseSteps, hasOwnSite, namesIn, type SiteSettings } from "./steps.js";

/** In `--with`, it stands for whichever collection has a resource's kind. */
export const ANY_COLLECTION = "*";

const NAMES_LISTED = 10;

/** The collections of each `--with`: one, or the steps of a span. A listed project is built if it may be. */
export async function chooseAdded(settings: SiteSettings): Promise<string[][]> {
  const added: string[][] = [];
  for (const text of new Set(settings.with)) {
    if (text !== ANY_COLLECTION) added.push(await namesFor(text, settings));
  }
  return added;
}

async function namesFor(text: string, settings: SiteSettings): Promise<string[]> {
  const choose = async (version: string): Promise<string[]> => (await chooseSteps({ ...settings, version })).names;
  if (projectOf(text)) return choose(text);

  const site = openSite(settings.site);
  const root = hasOwnSite(settings) ? await readRootIndex(site) : undefined;
  const found = root && pickOne(text, namesIn(root));
  if (found) return [found];
  const { isListed } = await import("./listed-projects.js");
  if (settings.generate && isListed(text)) return choose(versionName(text, LATEST));

  if (!root) throw new Failure(settings.site, `is no site, and ${text} is no listed project; gen --crd adds CRDs`);
  const hint = hintFor(text, root) + (isListed(text) ? `; gen --project ${text} adds the listed project` : "");
  throw new Failure(site.locate(ROOT_INDEX), `has no collection named ${text}; ${hint}`);
}

function hintFor(text: string, { collections }: RootIndex): string {
  const others = collections.filter(({ type }) => type !== "release");
  const names = [...new Set(others.map(({ name }) => projectOf(name) ?? name))];
  if (names.length === 0) return "gen --crd adds one";
  if (names.length <= NAMES_LISTED) return `it has ${names.join(", ")}`;
  const likely = nearest(text, names);
  return likely ? `did you mean ${likely}?` : `it has ${names.slice(0, NAMES_LISTED).join(", ")} and more`;
}
