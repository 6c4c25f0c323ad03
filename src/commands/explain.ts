import { type KindName, kindKey } from "../api/kind-name.js";
import { byMaturity } from "../api/replacement.js";
import { LATEST, pickOne, releaseSelector } from "../api/versions.js";
import { Failure, UsageError } from "../base/errors.js";
import { parseJson } from "../base/json.js";
import { silentLog } from "../base/log.js";
import type { Field } from "../explain/field.js";
import { follow, meantBy, namesIn } from "../explain/field-paths.js";
import { defaultOf, rulesOf } from "../explain/field-rules.js";
import { type GateNotes, gateNotes } from "../explain/gate-notes.js";
import { readKind } from "../explain/kind-fields.js";
import { kindsLike, namesOf } from "../explain/kind-search.js";
import { plainText } from "../explain/phrase.js";
import { findCollection, type OpenedSite, readListedFile, siteWith } from "../generate/collections.js";
import type { SiteSettings } from "../generate/steps.js";
import { factsNotice } from "../indexes/facts-notice.js";
import { type CollectionIndex, type KindEntry, ROOT_INDEX } from "../indexes/indexes.js";
import { type NamedKind, SEARCH_INDEX, type SearchIndex } from "../indexes/search-index.js";
import { readCollectionIndex } from "../indexes/site-files.js";

export interface ExplainOptions extends SiteSettings {
  /** A kind as kubectl names it, and then any path: `deploy.spec.strategy`. */
  subject: string;
  /** By default, the most mature version that serves the kind. */
  apiVersion?: string;
  /** Gives the fields at every depth, and not only the field's own. */
  recursive?: boolean;
}

export interface ExplainedField {
  name: string;
  type: string;
  required: boolean;
  /** It may hold fields that the schema does not name. */
  freeForm?: true;
  description?: string;
  /** What a server with default feature gates does with it, if it does not simply take it. */
  offByDefault?: string[];
  values?: unknown[];
  /** As JSON. */
  default?: string;
  rules: { text: string; expression?: string }[];
  fields?: ExplainedField[];
}

/** What `explain --json` prints. */
export interface Explanation extends KindName, ExplainedField {
  formatVersion: 1;
  collection: string;
  /** Empty for the kind itself. */
  path: string;
}

/** What `explain` does. */
export async function explainField(options: ExplainOptions): Promise<Explanation> {
  const { site, index, entry, path } = await findKind(options);
  const notice = factsNotice(index);
  if (notice) (options.log ?? silentLog).progress(notice);
  const root = await readKind(index, entry, (file) => readListedFile(site, file));
  const reach = follow(root, namesIn(path));
  if (reach.rest.length > 0) {
    const meant = meantBy(reach);
    const missing = [reach.field.path, reach.rest[0]].filter(Boolean).join(".");
    const hint = meant ? `; did you mean ${meant.path}?` : "";
    throw new Failure(index.name, `${kindKey(entry)} has no field ${missing}${hint}`);
  }
  const { apiVersion, kind } = entry;
  const field = explained(reach.field, options.recursive ? Infinity : 1, gateNotes(index, entry));
  return { formatVersion: 1, collection: index.name, apiVersion, kind, path: reach.field.path, ...field };
}

function explained(field: Field, depth: number, notesOn: GateNotes): ExplainedField {
  const notes = notesOn(field);
  const { name, type, description, values } = field;
  const opens = depth > 0 && field.hasFields && (depth < Infinity || !repeatsAncestor(field));
  return {
    name,
    type,
    required: field.isRequired,
    freeForm: field.isFreeForm || undefined,
    description,
    offByDefault: notes.length > 0 ? notes : undefined,
    values: values.length > 0 ? values : undefined,
    default: defaultOf(field),
    rules: rulesOf(field).map(({ words, expression }) => ({ text: plainText(words), expression })),
    fields: opens ? field.fields().map((each) => explained(each, depth - 1, notesOn)) : undefined,
  };
}

function repeatsAncestor(field: Field): boolean {
  for (let above = field.parent; above; above = above.parent) {
    if (above.innermost.properties === field.innermost.properties) return true;
  }
  return false;
}

interface FoundKind extends OpenedSite {
  index: CollectionIndex;
  entry: KindEntry;
  /** What follows the kind's name in the subject. */
  path: string;
}

async function findKind(options: ExplainOptions): Promise<FoundKind> {
  if (namesIn(options.subject).length === 0) throw new UsageError("name a kind, as in deploy.spec.strategy");
  const added = options.with ?? [];
  const chosen = options.version ?? (added.length > 0 ? undefined : LATEST);
  const opened = await siteWith(chosen ? [chosen, ...added] : added, options);
  const names = opened.root.collections.map(({ name }) => name);
  const release = options.version ?? pickOne(LATEST, names);
  const wanted = [...added, ...(release ? [release] : [])].map((name) => findCollection(opened, name).name);
  const searched: KindEntry[] = [];
  for await (const name of collectionsToSearch(opened, wanted, options)) {
    const index = await readCollectionIndex(opened.site, name);
    const match = bestMatch(index.kinds, options);
    if (match) return { ...opened, index, entry: match.kind, path: match.path };
    searched.push(...index.kinds);
  }
  throw new Failure(wanted.join(", ") || opened.site.locate(ROOT_INDEX), noSuchKind(options, searched, opened));
}

/** Those that were asked for; then, unless one was a set of CRDs, whichever project or set has such a kind. */
async function* collectionsToSearch(
  opened: OpenedSite,
  wanted: readonly string[],
  options: ExplainOptions,
): AsyncGenerator<string> {
  const { site } = opened;
  yield* wanted;
  const bytes = wanted.every(releaseSelector) ? await site.read(SEARCH_INDEX) : undefined;
  if (!bytes) return;
  const { kinds = [] } = parseJson(bytes, site.locate(SEARCH_INDEX)) as SearchIndex;
  const match = bestMatch(
    kinds.filter(({ collection }) => !releaseSelector(collection)),
    options,
  );
  if (match) yield findCollection(opened, match.kind.collection).name;
}

/** The longest name wins, so `deployments.apps.spec` has no field `apps`. Then the core group, as in kubectl. */
function bestMatch<Kind extends NamedKind & { deprecated?: boolean | undefined }>(
  kinds: readonly Kind[],
  { subject, apiVersion }: ExplainOptions,
): { kind: Kind; path: string } | undefined {
  const lowered = subject.toLowerCase();
  const leads = (name: string): boolean => lowered.startsWith(name) && /^([./[]|$)/.test(lowered.slice(name.length));
  const matches = kinds
    .filter((kind) => apiVersion === undefined || kind.apiVersion === apiVersion)
    .flatMap((kind) =>
      namesOf(kind).flatMap((name) => (leads(name) ? { kind, path: subject.slice(name.length) } : [])),
    );
  const [best] = matches.sort(
    (a, b) =>
      a.path.length - b.path.length ||
      Number(a.kind.deprecated ?? false) - Number(b.kind.deprecated ?? false) ||
      byMaturity(a.kind.apiVersion, b.kind.apiVersion) ||
      Number(a.kind.apiVersion.includes("/")) - Number(b.kind.apiVersion.includes("/")),
  );
  return best;
}

function noSuchKind(
  { subject, apiVersion }: ExplainOptions,
  served: readonly KindEntry[],
  { root }: OpenedSite,
): string {
  const [name = ""] = namesIn(subject);
  const lead = `has no kind "${name}"${apiVersion ? ` in ${apiVersion}` : ""}`;
  const lives = root.lifecycle?.kinds.filter((life) => namesOf(life).includes(name.toLowerCase())) ?? [];
  const life = lives.findLast((each) => apiVersion === undefined || each.apiVersion === apiVersion);
  if (life) return `${lead}; ${kindKey(life)} is served from ${life.first} to ${life.last}`;
  const [meant] = kindsLike(served, name);
  return meant ? `${lead}; did you mean ${kindKey(meant)}?` : lead;
}
