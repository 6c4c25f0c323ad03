import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../../base/grouping.js";
import { type FieldPath, listAt, textAt, valueAt, valuesIn } from "../../base/path.js";
import { remembered, withPartsOf } from "../../base/sharing.js";
import type { Place } from "../../inputs/manifest.js";
import { nameOf, type Traced } from "../repository.js";
import { type Spelling, selects, spellingIn } from "./patches.js";
import type { Input, Layer } from "./staging.js";

/** The fields of a kustomization that write their own values into resources. */
const SETTERS = ["namespace", "commonLabels", "labels", "commonAnnotations", "replicas"];

const GENERATORS = new Map<string | undefined, string>([
  ["ConfigMap", "configMapGenerator"],
  ["Secret", "secretGenerator"],
]);

/**
 * Finds the place that a person edits to change a field of a built resource. `origin` is the file that Kustomize says
 * it came from, or the kustomization that generated it. `layers` has the last to apply first.
 */
export function traceBuilt(output: unknown, origin: Input | Layer, layers: readonly Layer[]): Traced {
  const base = "documents" in origin ? baseOf(output, origin.documents) : undefined;
  // Most of a resource comes out as it went in, and need not be held twice.
  const built = withPartsOf(base?.value, output);
  const covering = (): Layer[] => layers.filter((layer) => layer.firstCovered <= origin.id && origin.id < layer.end);
  const maker = "layer" in origin ? origin.layer : origin;
  const start = base?.locate([]) ?? generatorOf(built, maker) ?? maker.document.locate([]);
  const locate = (path: FieldPath): Place =>
    (path.length > 0 ? placeOf(built, path, base, covering()) : undefined) ?? start;
  return { origin: start.file, value: built, locate, duplicateKeys: [] };
}

function placeOf(built: unknown, asked: FieldPath, base: Traced | undefined, layers: Layer[]): Place | undefined {
  // An empty last step asks for where a key is written, and not for where its value is.
  const path = asked.at(-1) === "" ? asked.slice(0, -1) : asked;
  const value = valueAt(built, path);
  const inBase = base && spellingIn({ ...base, pointer: [] }, built, path);
  const inPatches = layers
    .flatMap(({ patches }) => patches.toReversed())
    .filter((patch) => selects(patch, [built, base?.value]))
    .flatMap((patch) => spellingIn(patch, built, path) ?? []);
  const isSame = ({ depth, value: spelled }: Spelling): boolean =>
    depth === path.length && isDeepStrictEqual(spelled, value ?? null);

  // A merge patch repeats the name of what it changes.
  const isOnlyRepeated = path.at(-1) === "name" && inBase !== undefined && isSame(inBase);
  const setter = isOnlyRepeated ? inBase : [...inPatches, ...(inBase ? [inBase] : [])].find(isSame);
  if (setter) return setter.place(asked.slice(path.length));
  const setting = settingOf(value, path, layers);
  if (setting) return setting;
  // The field is missing, or several files add to it: take the first that comes nearest.
  const all = [...(inBase ? [inBase] : []), ...inPatches];
  const deepest = Math.max(...all.map(({ depth }) => depth));
  return all.find(({ depth }) => depth === deepest)?.place(asked.slice(deepest));
}

/** The manifest that a resource was built from. Its name may have gained a prefix or a suffix. */
function baseOf(built: unknown, documents: readonly Traced[]): Traced | undefined {
  if (documents.length === 1) return documents[0];
  const namesakes = byKindAndName(documents).get(kindAndName(built));
  const ofKind = namesakes ?? documents.filter(({ value }) => textAt(value, "kind") === textAt(built, "kind"));
  const namespaceOf = (value: unknown): string | undefined => textAt(value, "metadata", "namespace");
  const likeness = ({ value }: Traced): number =>
    nameOf(value).length * 2 + Number(namespaceOf(value) === namespaceOf(built));
  const named = ofKind.filter(({ value }) => nameOf(built).includes(nameOf(value)));
  return named.sort((a, b) => likeness(b) - likeness(a))[0] ?? ofKind[0] ?? documents[0];
}

const kindAndName = (value: unknown): string => `${textAt(value, "kind")} ${nameOf(value)}`;

/** One file may hold thousands. */
const byKindAndName = remembered((documents: readonly Traced[]) =>
  groupBy(documents, ({ value }) => kindAndName(value)),
);

/** The entry that made a resource which no file holds. */
function generatorOf(built: unknown, { document }: Layer): Place | undefined {
  const field = GENERATORS.get(textAt(built, "kind"));
  if (!field) return undefined;
  const index = listAt(document.value, field).findIndex((entry) => nameOf(built).includes(textAt(entry, "name") ?? ""));
  return index < 0 ? undefined : document.locate([field, index]);
}

function settingOf(value: unknown, path: FieldPath, layers: Layer[]): Place | undefined {
  const key = path.at(-1) === "replicas" ? "count" : path.at(-1);
  for (const { document } of layers) {
    for (const field of SETTERS) {
      const found = [...valuesIn(valueAt(document.value, [field]), [field])].find(
        ([at, each]) => at.at(-1) === key && each === value && each !== undefined,
      );
      if (found) return document.locate(found[0]);
    }
  }
  return undefined;
}
