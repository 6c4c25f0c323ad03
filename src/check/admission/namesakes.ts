import { identityOf } from "../../schema/values.js";
import { type GivenObject, NAMESPACE } from "./objects.js";
import type { Request } from "./request.js";

const foldersOf = (file: string): string[] => file.split(/[\\/]/).slice(0, -1);

function sharedFolders(one: string, other: string): number {
  const [first, second] = [foldersOf(one), foldersOf(other)];
  const differing = first.findIndex((folder, depth) => folder !== second[depth]);
  return differing < 0 ? first.length : differing;
}

/**
 * One object for each name. Two folders may be two clusters, so of those that differ, the one nearest to the resource's
 * file counts. Where two are equally near, neither does.
 */
export function withoutNamesakes(objects: readonly GivenObject[], { subject }: Request): GivenObject[] {
  const byName = new Map<string, GivenObject[]>();
  for (const object of objects) {
    const key = `${object.namespace}/${object.name}`;
    byName.set(key, [...(byName.get(key) ?? []), object]);
  }
  return [...byName.values()].flatMap((namesakes) => {
    if (namesakes.length === 1) return namesakes;
    const nearness = namesakes.map(({ origin }) => sharedFolders(origin, subject.origin));
    const nearest = namesakes.filter((_, position) => nearness[position] === Math.max(...nearness));
    return new Set(nearest.map(({ value }) => identityOf(value))).size === 1 ? nearest.slice(0, 1) : [];
  });
}

/** The Namespace that a request's object lands in, if that is among the inputs. */
export function namespaceOf(request: Request): GivenObject | undefined {
  const namespaces = request.subject.context.given.admission.all(NAMESPACE);
  return withoutNamesakes(
    namespaces.filter(({ name }) => name === request.namespace),
    request,
  )[0];
}

/** Two objects that name no namespace land in the same one if they are applied together, as one folder is. */
export function isInNamespaceOf(request: Request, { namespace, origin }: GivenObject): boolean {
  if (namespace !== undefined || request.namespace !== undefined) return namespace === request.namespace;
  return foldersOf(origin).join() === foldersOf(request.subject.origin).join();
}
