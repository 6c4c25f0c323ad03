import { sep } from "node:path";
import { groupBy } from "../../base/grouping.js";

/** A resource of one side, as far as pairing looks at it. */
export interface Identified {
  /** Its namespace, group, kind and name. */
  identity: string;
  /** Empty where no clusters are told apart. */
  cluster: string;
  /** An absolute path. For the base, that of the file's counterpart. */
  file: string;
  /** Equal for two whose manifests are. */
  content: string;
}

/**
 * Finds what each resource was in the base. Folders that no controller tells apart may be several clusters, with one
 * identity in each. The files decide between those, and where they leave it open, the resource counts as new.
 */
export function pairUp<Head extends Identified, Base extends Identified>(
  heads: readonly Head[],
  bases: readonly Base[],
): Map<Head, Base> {
  const pairs = new Map<Head, Base>();
  const taken = new Set<Base>();
  const lasting = lastingClusters(heads, bases);
  const rounds: ((each: Identified) => unknown[])[] = [
    ({ identity, cluster, file, content }) => [identity, cluster, file, content],
    ({ identity, cluster, file }) => [identity, cluster, file],
    ({ identity, cluster }) => [identity, cluster],
    // A cluster is known by a folder, so one that has come may be one that has gone.
    ({ identity, cluster }) => [identity, lasting.has(cluster) && cluster],
  ];
  for (const round of rounds) {
    const key = (each: Identified): string => JSON.stringify(round(each));
    const candidates = groupBy(
      bases.filter((base) => !taken.has(base)),
      key,
    );
    for (const [shared, group] of groupBy(
      heads.filter((head) => !pairs.has(head)),
      key,
    )) {
      const others = candidates.get(shared) ?? [];
      for (const [head, base] of round === rounds[0] ? inOrder(group, others) : nearestPairs(group, others)) {
        pairs.set(head, base);
        taken.add(base);
      }
    }
  }
  return pairs;
}

/** The named clusters that both sides have. */
export function lastingClusters(heads: readonly Identified[], bases: readonly Identified[]): Set<string> {
  const inBase = new Set(bases.map(({ cluster }) => cluster));
  return new Set(heads.map(({ cluster }) => cluster).filter((cluster) => cluster !== "" && inBase.has(cluster)));
}

/** For those that nothing tells apart, such as one template's output for several values. */
function inOrder<Head, Base>(heads: Head[], bases: Base[]): [Head, Base][] {
  return heads.slice(0, bases.length).map((head, position) => [head, bases[position] as Base]);
}

function* nearestPairs<Head extends Identified, Base extends Identified>(
  heads: Head[],
  bases: Base[],
): Generator<[Head, Base]> {
  for (const head of heads) {
    const base = nearestTo(head, bases);
    if (base && nearestTo(base, heads) === head) yield [head, base];
  }
}

/** The one whose cluster and file have the most steps in common with those of `one`, if there is just one. */
function nearestTo<T extends Identified>(one: Identified, others: readonly T[]): T | undefined {
  const stepsTo = ({ cluster, file }: Identified): string[] => [...cluster.split("/"), ...file.split(sep)];
  const steps = new Set(stepsTo(one));
  const shares = others.map((other) => stepsTo(other).filter((step) => steps.has(step)).length);
  const most = shares.reduce((a, b) => Math.max(a, b), 0);
  return shares.indexOf(most) === shares.lastIndexOf(most) ? others[shares.indexOf(most)] : undefined;
}
