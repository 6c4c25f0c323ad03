import type { ApiKind, Gvk } from "../../schema/types.js";

/** What kubeconform and kubeval call a kind's file, as `deployment-apps-v1`. */
export const flatName = ({ group, version, kind }: Gvk): string =>
  [kind, group.split(".")[0], version].filter(Boolean).join("-").toLowerCase();

const packageName = (definition: string): string => definition.slice(0, Math.max(definition.lastIndexOf("."), 0));
const bareName = (definition: string): string => definition.slice(definition.lastIndexOf(".") + 1).toLowerCase();

/**
 * The names of the file of each definition that is no kind, such as `podspec-v1` and `podspec`. They are the ones that
 * charts use on yannh/kubernetes-json-schema. A name that two definitions could claim goes to neither.
 */
export function typeNames(definitions: readonly string[], kinds: readonly ApiKind[]): Map<string, string[]> {
  const groups = new Map(kinds.map(({ definition, group }) => [packageName(definition), group]));
  const kindDefinitions = new Set(kinds.map(({ definition }) => definition));
  const wanted = definitions.map((definition) => ({ definition, names: namesToClaim(definition, groups) }));

  const claims = new Map<string, number>();
  for (const name of ["all", ...kinds.map(flatName), ...wanted.flatMap(({ names }) => names)])
    claims.set(name, (claims.get(name) ?? 0) + 1);
  const isFree = (name: string): boolean => claims.get(name) === 1 && /^[a-z0-9][a-z0-9-]*$/.test(name);

  const types = wanted.filter(({ definition, names }) => !kindDefinitions.has(definition) && names.some(isFree));
  return new Map(types.map(({ definition, names }) => [definition, names.filter(isFree)]));
}

/** A Go package is mostly named for its group's first label. Where it is not, as `apiserverinternal`, both serve. */
function namesToClaim(definition: string, groups: ReadonlyMap<string, string>): string[] {
  const [version = "", label] = packageName(definition).split(".").reverse();
  const kind = bareName(definition);
  const isCore = label === undefined || label === "core" || label === "api";
  const labels = isCore ? [""] : [label, groups.get(packageName(definition)) || label];
  return [...new Set([...labels.map((group) => flatName({ group, version, kind })), kind])];
}
