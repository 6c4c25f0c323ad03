import { groupBy } from "../../base/grouping.js";
import { remembered } from "../../base/sharing.js";
import { identityOf } from "../../schema/values.js";
import { type GivenObject, NAMESPACE } from "./objects.js";
import type { Request } from "./request.js";

const foldersOf = (file: string): string[] => file.split(/[\\/]/).slice(0, -1);

function sharedFolders(first: readonly string[], second: readonly string[]): number {
  const differing = first.findIndex((folder, depth) => folder !== second[depth]);
  return differing < 0 ? first.length : differing;
}

const contentOf = remembered(({ value }: GivenObject) => identityOf(value));

/**
 * One object for each name. Two folders may be two clusters, so of those that differ, the one nearest to the resource's
 * file counts. Where two are equally near, neither does.
 */
export function withoutNamesakes(objects: readonly GivenObject[], { subject }: Request): GivenObject[] {
  const own = foldersOf(subject.origin);
  return [...groupBy(objects, ({ namespace, name }) => `${namespace}/${name}`).values()].flatMap((namesakes) => {
    if (namesakes.length === 1) return namesakes;
    const byNearness = groupBy(namesakes, ({ origin }) => sharedFolders(foldersOf(origin), own));
    const nearest = byNearness.get(Math.max(...byNearness.keys())) ?? [];
    return new Set(nearest.map(contentOf)).size === 1 ? nearest.slice(0, 1) : [];
  });
}

/** The last answer about each list, since the resources of a folder come one after another. */
const lastChosen = new WeakMap<readonly GivenObject[], { folder: string; objects: GivenObject[] }>();

/** All the objects of a kind, without namesakes. */
export function givenTo(request: Request, kind: string): GivenObject[] {
  const all = request.subject.context.given.admission.all(kind);
  if (all.length === 0) return [];
  const folder = foldersOf(request.subject.origin).join("/");
  const last = lastChosen.get(all);
  if (last?.folder === folder) return last.objects;
  const objects = withoutNamesakes(all, request);
  lastChosen.set(all, { folder, objects });
  return objects;
}

/** The Namespace that a request's object lands in, if that is among the inputs. */
export const namespaceOf = (request: Request): GivenObject | undefined =>
  givenTo(request, NAMESPACE).find(({ name }) => name === request.namespace);

/** Two objects that name no namespace land in the same one if they are applied together, as one folder is. */
export function isInNamespaceOf(request: Request, { namespace, origin }: GivenObject): boolean {
  if (namespace !== undefined || request.namespace !== undefined) return namespace === request.namespace;
  return foldersOf(origin).join() === foldersOf(request.subject.origin).join();
}
