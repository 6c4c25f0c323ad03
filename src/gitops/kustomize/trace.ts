import { isDeepStrictEqual } from "node:util";
import { type FieldPath, listAt, textAt, valueAt, valuesIn } from "../../base/path.js";
import type { Place } from "../../inputs/manifest.js";
import { nameOf, type Repository, type Traced } from "../repository.js";
import { inflatedFrom } from "./inflated.js";
import { type Patch, patchesOf, type Spelling, spellingIn } from "./patches.js";
import type { Layer, Sources } from "./sources.js";

/** The fields of a kustomization that write their own values into resources. */
const SETTERS = ["namespace", "commonLabels", "labels", "commonAnnotations", "replicas"];

const GENERATORS = new Map<string | undefined, string>([
  ["ConfigMap", "configMapGenerator"],
  ["Secret", "secretGenerator"],
]);

/** Finds the place that a person edits to change a field of a built resource. */
export class Tracer {
  private readonly patches = new Map<Layer, Patch[]>();

  constructor(
    private readonly sources: Sources,
    private readonly repository: Repository,
  ) {}

  /** `origin` is the file that Kustomize says the resource came from. */
  trace(built: unknown, origin: string | undefined): Traced {
    const base = this.baseOf(built, origin);
    const inflated = base ? undefined : this.inflatedOf(built, origin);
    const covering = this.sources.layers.filter(
      ({ covers }) => origin === undefined || !base || covers.includes(origin),
    );
    const layers = covering.reverse();
    if (inflated)
      return { ...inflated, locate: (path) => this.patchedAt(built, path, layers) ?? inflated.locate(path) };
    const start =
      base?.locate([]) ?? this.generatorOf(built, origin) ?? this.layerAt(origin).document.locate(["helmCharts"]);
    const locate = (path: FieldPath): Place =>
      (path.length > 0 ? this.placeOf(built, path, base, layers) : undefined) ?? start;
    return { origin: start.file, value: built, locate, duplicateKeys: [] };
  }

  /** `layers` has the last to apply first. */
  private placeOf(built: unknown, path: FieldPath, base: Traced | undefined, layers: Layer[]): Place | undefined {
    const value = valueAt(built, path);
    const inBase = base && spellingIn({ ...base, pointer: [] }, built, path);
    const inPatches = this.patchesFor([built, base?.value], layers).flatMap(
      (patch) => spellingIn(patch, built, path) ?? [],
    );
    const isWhole = ({ depth }: Spelling): boolean => depth === path.length;
    const isSame = (spelling: Spelling): boolean =>
      isWhole(spelling) && isDeepStrictEqual(spelling.value, value ?? null);

    // A merge patch repeats the name of what it changes.
    const isOnlyRepeated = path.at(-1) === "name" && inBase !== undefined && isSame(inBase);
    const setter = isOnlyRepeated ? inBase : [...inPatches, ...(inBase ? [inBase] : [])].find(isSame);
    if (setter) return setter.place();
    const setting = settingOf(value, path, layers);
    if (setting) return setting;
    // The field is missing, or several files add to it: take the first that comes nearest.
    const all = [...(inBase ? [inBase] : []), ...inPatches];
    const deepest = Math.max(...all.map(({ depth }) => depth));
    return all.find(({ depth }) => depth === deepest)?.place();
  }

  /** Where a patch gives the field the very value that it has. */
  private patchedAt(built: unknown, path: FieldPath, layers: Layer[]): Place | undefined {
    if (path.length === 0) return undefined;
    return this.patchesFor([built], layers)
      .flatMap((patch) => spellingIn(patch, built, path) ?? [])
      .find(({ depth, value }) => depth === path.length && isDeepStrictEqual(value, valueAt(built, path)))
      ?.place();
  }

  private inflatedOf(built: unknown, origin: string | undefined): Traced | undefined {
    const isGenerated = this.generatorOf(built, origin) !== undefined;
    return isGenerated ? undefined : inflatedFrom(built, this.sources, this.repository);
  }

  /** `forms` are the resource as it is built and as it is written. */
  private patchesFor(forms: unknown[], layers: Layer[]): Patch[] {
    return layers.flatMap((layer) => this.patchesOf(layer).toReversed()).filter((patch) => selects(patch, forms));
  }

  private layerAt(origin: string | undefined): Layer {
    const { layers } = this.sources;
    return layers.find(({ folder }) => folder === origin) ?? (layers.at(-1) as Layer);
  }

  private patchesOf(layer: Layer): Patch[] {
    const patches = this.patches.get(layer) ?? patchesOf(layer, this.repository);
    this.patches.set(layer, patches);
    return patches;
  }

  /** The manifest that a resource was built from. Its name may have gained a prefix or a suffix. */
  private baseOf(built: unknown, origin: string | undefined): Traced | undefined {
    const files = [...this.sources.files].filter(([path, role]) => role === "resource" && (origin ?? path) === path);
    const ofKind = files
      .flatMap(([path]) => this.repository.read(path).documents)
      .filter(({ value }) => textAt(value, "kind") === textAt(built, "kind"));
    const namespaceOf = (value: unknown): string | undefined => textAt(value, "metadata", "namespace");
    const likeness = ({ value }: Traced): number =>
      nameOf(value).length * 2 + Number(namespaceOf(value) === namespaceOf(built));
    const named = ofKind.filter(({ value }) => nameOf(built).includes(nameOf(value)));
    return named.sort((a, b) => likeness(b) - likeness(a))[0] ?? (origin === undefined ? undefined : ofKind[0]);
  }

  /** The entry that made a resource which no file holds. */
  private generatorOf(built: unknown, origin: string | undefined): Place | undefined {
    const { document } = this.layerAt(origin);
    const field = GENERATORS.get(textAt(built, "kind"));
    if (!field) return undefined;
    const index = listAt(document.value, field).findIndex((entry) =>
      nameOf(built).includes(textAt(entry, "name") ?? ""),
    );
    return index < 0 ? undefined : document.locate([field, index]);
  }
}

/** Labels and annotations in a target are not looked at: the patch must also hold the very value. */
function selects({ kind, name }: Patch, resources: unknown[]): boolean {
  return resources.some((each) => matches(kind, textAt(each, "kind")) && matches(name, nameOf(each)));
}

function matches(pattern: string | undefined, text = ""): boolean {
  if (!pattern || pattern === text) return true;
  try {
    return new RegExp(`^(?:${pattern})$`).test(text);
  } catch {
    return false;
  }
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
