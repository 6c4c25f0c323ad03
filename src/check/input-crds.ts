import { describeError } from "../base/errors.js";
import type { YamlDocument } from "../yaml/documents.js";
import { type Catalog, catalogOf, type ServedKind } from "./catalog.js";
import { valueAt } from "./problem.js";

export const CRD_KIND = "CustomResourceDefinition";

/** What the CRDs among the inputs define in one API group. */
export interface CrdGroup {
  kinds: Catalog;
  /** Why a CRD could not be converted, by its kind. */
  faults: ReadonlyMap<unknown, string>;
}

/** The CRDs among the inputs. Those of a group are converted when a resource of that group is first met. */
export class InputCrds {
  private readonly documents = new Map<unknown, YamlDocument[]>();
  private readonly groups = new Map<string, Promise<CrdGroup>>();

  constructor(private readonly convertCrds: (documents: readonly YamlDocument[]) => Promise<ServedKind[]>) {}

  offer(document: YamlDocument): void {
    if (valueAt(document.value, ["kind"]) !== CRD_KIND) return;
    const group = valueAt(document.value, ["spec", "group"]);
    this.documents.set(group, [...(this.documents.get(group) ?? []), document]);
  }

  group(name: string): Promise<CrdGroup> | undefined {
    const documents = this.documents.get(name);
    if (documents && !this.groups.has(name)) this.groups.set(name, this.convert(documents));
    return this.groups.get(name);
  }

  private async convert(documents: readonly YamlDocument[]): Promise<CrdGroup> {
    const kinds: ServedKind[] = [];
    const faults = new Map<unknown, string>();
    const kindOf = ({ value }: YamlDocument): unknown => valueAt(value, ["spec", "names", "kind"]);
    for (const kind of new Set(documents.map(kindOf))) {
      // A CRD that names no kind is a patch, which defines nothing.
      if (kind === undefined) continue;
      await this.convertCrds(documents.filter((document) => kindOf(document) === kind)).then(
        (served) => kinds.push(...served),
        (error) => faults.set(kind, describeError(error)),
      );
    }
    return { kinds: catalogOf(kinds), faults };
  }
}
