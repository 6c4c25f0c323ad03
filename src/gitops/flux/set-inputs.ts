import { shortDigest } from "../../base/digest.js";
import { isRecord, stringifyJson } from "../../base/json.js";
import { textAt, valueAt } from "../../base/path.js";
import type { Checkout } from "../controller.js";
import { nameOf, namespaceOf, partAt, partsAt, type Traced } from "../repository.js";
import type { Resource } from "../resource.js";
import { selectsLabels } from "../selector.js";

const PROVIDER = "ResourceSetInputProvider";

/** The operator's own limit. */
const MOST_PERMUTATIONS = 10_000;

export interface SetInputs {
  inputs: Traced[];
  /** The providers whose inputs only the cluster has. */
  absent: string[];
}

/** Each set of inputs that a ResourceSet is rendered with. */
export function setInputs(set: Resource, checkout: Checkout): SetInputs {
  const providers = partsAt(set.document, ["spec", "inputsFrom"]).flatMap((entry) => providersAt(entry, set, checkout));
  const statics = providers.filter((each) => typeof each !== "string");
  const absent = providers.filter((each) => typeof each === "string");
  const groups = [
    { provider: set.document, inputs: partsAt(set.document, ["spec", "inputs"]) },
    ...statics.map((provider) => ({ provider, inputs: [partAt(provider, ["spec", "defaultValues"])] })),
  ]
    .filter(({ inputs }) => inputs.length > 0)
    .map(({ provider, inputs }) => ({ provider, inputs: inputs.map((each) => withBuiltins(each, provider, set)) }));
  if (set.text("spec", "inputStrategy", "name") !== "Permute")
    return { inputs: groups.flatMap(({ inputs }) => inputs), absent };
  if (absent.length > 0 || groups.length === 0) return { inputs: [], absent };
  if (groups.reduce((count, { inputs }) => count * inputs.length, 1) <= MOST_PERMUTATIONS)
    return { inputs: permutations(groups, set), absent };
  set.fail(["spec", "inputStrategy"], `gives more than ${MOST_PERMUTATIONS} sets of inputs`);
  return { inputs: [], absent: ["its inputs"] };
}

/** A text stands for one that asks a forge or a registry, or that is not in the repository. */
function providersAt({ value }: Traced, set: Resource, { written }: Checkout): (Traced | string)[] {
  const name = textAt(value, "name");
  const selected = written
    .ofKind(PROVIDER)
    .filter((each) => selectsLabels(valueAt(value, ["selector"]), valueAt(each.value, ["metadata", "labels"])))
    .filter((each) => (namespaceOf(each.value) ?? set.namespace) === set.namespace)
    .map((each) => nameOf(each.value));
  const names = name ? [name] : [...new Set(selected)];
  if (names.length === 0) return [`the ${PROVIDER}s that it selects`];
  return names.map((each) => {
    const provider = set.find({ kind: PROVIDER, name: each, namespace: set.namespace })?.document;
    return provider && textAt(provider.value, "spec", "type") === "Static" ? provider : `${PROVIDER} ${each}`;
  });
}

/** The operator's ids are checksums in decimal. */
const idOf = (value: unknown): string => String(Number.parseInt(shortDigest(stringifyJson(value)).slice(0, 8), 16));

function withBuiltins(input: Traced, { value }: Traced, set: Resource): Traced {
  const [apiVersion, kind] = [textAt(value, "apiVersion"), textAt(value, "kind")];
  const provider = { apiVersion, kind, name: nameOf(value), namespace: set.namespace ?? "default" };
  const own = isRecord(input.value) ? input.value : {};
  return { ...input, value: { id: idOf([provider, own]), ...own, provider } };
}

function permutations(groups: readonly { provider: Traced; inputs: Traced[] }[], set: Resource): Traced[] {
  let choices: Map<string, Traced>[] = [new Map()];
  for (const { provider, inputs } of groups) {
    const key = (
      nameOf(provider.value)
        .toLowerCase()
        .match(/[a-z0-9]+/g) ?? []
    ).join("_");
    choices = choices.flatMap((chosen) => inputs.map((input) => new Map([...chosen, [key, input]])));
  }
  return choices.map((chosen) => {
    const value = Object.fromEntries([...chosen].map(([key, input]) => [key, input.value]));
    const locate: Traced["locate"] = ([key, ...rest]) => chosen.get(String(key))?.locate(rest) ?? set.place("spec");
    return { ...set.document, value: { ...value, id: idOf(value) }, locate };
  });
}
