import { successorKindOf } from "./announcements.js";
import { groupOf, type KindName, parseApiVersion } from "./kind-name.js";

type ServedKind = KindName & { deprecated?: boolean | undefined };

/**
 * What to write in place of `name` in a collection that serves `kinds`: the same kind, or its successor, in its best version.
 * If the collection serves `name` too, there is an answer only where `name` is deprecated or has a more mature version.
 */
export function replacementFor(name: KindName, kinds: readonly ServedKind[]): KindName | undefined {
  const namesakes = kinds.filter(({ kind }) => kind === name.kind);
  const own = namesakes.find(({ apiVersion }) => apiVersion === name.apiVersion);
  if (own && !own.deprecated && maturityOf(name.apiVersion).stage === STABLE) return undefined;

  const others = namesakes.filter((other) => other !== own);
  const candidates = own && !own.deprecated ? inSameLine(name, namesakes) : successors(name, others);
  const [best] = candidates.toSorted(byPreference);
  if (best && best !== own) return { apiVersion: best.apiVersion, kind: best.kind };
  return !own || own.deprecated ? renamed(name, kinds) : undefined;
}

/** The best version of the kind that has taken `name`'s place under another name. */
function renamed(name: KindName, kinds: readonly ServedKind[]): KindName | undefined {
  const successor = successorKindOf(name);
  const versions = kinds.filter(({ apiVersion, kind }) => kind === successor && isBuiltIn(apiVersion));
  const [best] = versions.toSorted(byPreference);
  return best && successor !== name.kind ? { apiVersion: best.apiVersion, kind: best.kind } : undefined;
}

const byPreference = (a: ServedKind, b: ServedKind): number =>
  Number(a.deprecated ?? false) - Number(b.deprecated ?? false) || byMaturity(a.apiVersion, b.apiVersion);

/** The versions in the kind's own group. autoscaling/v2beta1 leads to v2 and not back to v1, as long as a v2 exists. */
function inSameLine(name: KindName, namesakes: readonly ServedKind[]): ServedKind[] {
  const inGroup = namesakes.filter((each) => groupOf(each) === groupOf(name));
  const { major } = maturityOf(name.apiVersion);
  const onward = inGroup.filter(({ apiVersion }) => maturityOf(apiVersion).major >= major);
  return onward.length > 0 ? onward : inGroup;
}

/** Kubernetes has moved kinds between its groups before they were stable. Elsewhere, a shared name is chance. */
function successors(name: KindName, others: readonly ServedKind[]): ServedKind[] {
  const inGroup = inSameLine(name, others);
  const mayHaveMoved = isBuiltIn(name.apiVersion) && maturityOf(name.apiVersion).stage !== STABLE;
  return inGroup.length > 0 || !mayHaveMoved ? inGroup : others.filter(({ apiVersion }) => isBuiltIn(apiVersion));
}

const isBuiltIn = (apiVersion: string): boolean => /^[^.]*$|\.k8s\.io$/.test(groupOf({ apiVersion }));

const STAGES = ["alpha", "beta", undefined];
const STABLE = STAGES.length - 1;

function maturityOf(apiVersion: string): { stage: number; major: number; revision: number } {
  const match = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(parseApiVersion(apiVersion).version);
  if (!match) return { stage: -1, major: 0, revision: 0 };
  return { stage: STAGES.indexOf(match[2]), major: Number(match[1]), revision: Number(match[3] ?? 0) };
}

/** The API server's own order of preference: v2, v1, v1beta2, v1beta1, v1alpha1, then any other name. */
export function byMaturity(first: string, second: string): number {
  const [a, b] = [maturityOf(first), maturityOf(second)];
  return b.stage - a.stage || b.major - a.major || b.revision - a.revision;
}
