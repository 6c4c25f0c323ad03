import { describeError } from "../base/errors.js";
import type { Log } from "../base/log.js";
import { apiVersionOf, type Variant } from "../model/types.js";
import { placeOf, type YamlDocument } from "../yaml/documents.js";
import { type Catalog, catalogOf, type KindSchema, loadSchema, type ServedKind } from "./catalog.js";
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

  constructor(
    private readonly variant: Variant,
    private readonly log: Log,
  ) {}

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
      await this.kindsOf(documents.filter((document) => kindOf(document) === kind)).then(
        (served) => kinds.push(...served),
        (error) => faults.set(kind, describeError(error)),
      );
    }
    return { kinds: catalogOf(kinds), faults };
  }

  /** Goes the same way as `gen --crd`, so that a CRD among the inputs and one in a site give the same findings. */
  private async kindsOf(documents: readonly YamlDocument[]): Promise<ServedKind[]> {
    const [{ convertCrds }, { renderCollection }, { bytesOf }] = await Promise.all([
      import("../convert/crd/convert.js"),
      import("../convert/render/collection.js"),
      import("../convert/render/fragments.js"),
    ]);
    return renderCollection(convertCrds(documents, this.log)).kinds.map(({ kind, [this.variant]: file }) => {
      let loaded: Promise<KindSchema> | undefined;
      const schema = (): Promise<KindSchema> =>
        (loaded ??= loadSchema({ origin: placeOf(documents[0] as YamlDocument), bytes: bytesOf(file) }, false));
      return { apiVersion: apiVersionOf(kind), kind: kind.kind, deprecated: kind.deprecated, schema };
    });
  }
}
