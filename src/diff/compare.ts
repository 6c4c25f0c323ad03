import { announcementOf, asServed } from "../api/announcements.js";
import { tellsDeprecation } from "../api/deprecation.js";
import { type KindName, kindKey } from "../api/kind-name.js";
import { replacementFor } from "../api/replacement.js";
import type { FileReader } from "../explain/kind-fields.js";
import { withoutLists } from "../explain/kind-search.js";
import type { CollectionIndex, KindEntry } from "../indexes/indexes.js";
import { restoreSpelling } from "../schema/file-spelling.js";
import type { PatternCompiler } from "../schema/matcher.js";
import type { Outline, RenderedSchema } from "../schema/types.js";
import { type Change, type Difference, HEADINGS, isKindChange, type KindChange } from "./changes.js";
import { compareFields, type Types } from "./fields.js";

// The browser runs this comparison too, so nothing that it imports may need Node.

/** How the comparison gets at a site's files. */
export interface CollectionReader {
  index(name: string): Promise<CollectionIndex>;
  file: FileReader;
  /** For the patterns of CRDs. Without it JavaScript's own engine runs them (RE2 would double the page's size). */
  patterns?: PatternCompiler;
}

interface Named {
  name: string;
  contentDigest: string;
}

/** Opens only what the digests do not settle: two patches with the same spec need no file at all. */
export async function compareCollections(from: Named, to: Named, reader: CollectionReader): Promise<Difference> {
  const difference = (changes: Change[]): Difference => ({ formatVersion: 1, from: from.name, to: to.name, changes });
  if (from.contentDigest === to.contentDigest) return difference([]);

  const [before, after] = await Promise.all([readServed(from, reader), readServed(to, reader)]);
  if (before.outline.sha256 === after.outline.sha256) return difference(inOrder(compareKinds(before, after)));

  const [older, newer] = await Promise.all([readTypes(before, reader), readTypes(after, reader)]);
  const machinery = new Set([...older.outline.kinds, ...newer.outline.kinds].filter(isMachinery).map(kindKey));
  const counts = (kind: KindName): boolean => !machinery.has(kindKey(kind));
  const areCrds = [before, after].every(({ type }) => type === "crds" || type === "project");
  const ofKinds = compareKinds(before, after).filter(counts);
  const ofFields = compareFields(older, newer, withoutLists(after.kinds).filter(counts), areCrds, reader.patterns);
  return difference(inOrder([...ofKinds, ...ofFields]));
}

async function readServed({ name }: Named, reader: CollectionReader): Promise<CollectionIndex> {
  const index = await reader.index(name);
  return { ...index, kinds: asServed(index.kinds, name) };
}

async function readTypes(index: CollectionIndex, { file }: CollectionReader): Promise<Types> {
  const [outline, definitions] = await Promise.all([file(index.outline), file(index.definitions.strict)]);
  return { outline: outline as Outline, published: restoreSpelling(definitions as RenderedSchema) };
}

/** Status, APIGroup and the like belong to the protocol. Which of them a spec lists says nothing about the server. */
const isMachinery = ({ definition }: Outline["kinds"][number]): boolean =>
  /^(io\.k8s\.apimachinery\.|unversioned\.|versioned\.|json\.)/.test(definition);

function compareKinds(before: CollectionIndex, after: CollectionIndex): KindChange[] {
  const byKey = ({ kinds }: CollectionIndex): Map<string, KindEntry> =>
    new Map(withoutLists(kinds).map((kind) => [kindKey(kind), kind]));
  const [older, newer] = [byKey(before), byKey(after)];
  const unannounced = before.kinds.filter((kind) => !announcementOf(kind));
  const wouldHaveSaid = before.type !== "release" || tellsDeprecation(unannounced);

  return [...new Map([...older, ...newer])].flatMap(([key, { apiVersion, kind }]): KindChange[] => {
    const [was, is, name] = [older.get(key), newer.get(key), { apiVersion, kind }];
    const replacedBy = replacementFor(name, after.kinds);
    const advice = { ...name, ...(replacedBy && { replacedBy }) };
    if (!is) return [{ change: "kind-removed", breaking: true, ...advice }];
    if (!was) return [{ change: "kind-added", breaking: false, ...name }];
    const changes: KindChange[] = [];
    if (was.scope && is.scope && was.scope !== is.scope)
      changes.push({ change: "kind-rescoped", breaking: true, ...name, before: was.scope, after: is.scope });
    if (is.deprecated && !was.deprecated && (wouldHaveSaid || announcementOf(name)))
      changes.push({ change: "kind-deprecated", breaking: false, ...advice });
    return changes;
  });
}

function inOrder(changes: Change[]): Change[] {
  const sorts = Object.keys(HEADINGS);
  const subject = (change: Change): string => (isKindChange(change) ? kindKey(change) : change.field);
  return changes.toSorted(
    (a, b) =>
      Number(b.breaking) - Number(a.breaking) ||
      sorts.indexOf(a.change) - sorts.indexOf(b.change) ||
      (subject(a) < subject(b) ? -1 : Number(subject(a) > subject(b))),
  );
}
