import { describeError } from "../base/errors.js";
import { definedKind, isConstraintTemplate, mayDefineKinds } from "../convert/crd/definers.js";
import type { YamlDocument } from "../yaml/documents.js";
import { type Catalog, catalogOf, type ServedKind } from "./catalog.js";
import { isWarning } from "./problem.js";

export const CRD_KIND = "CustomResourceDefinition";

export { mayDefineKinds };

export type ConvertCrds = (documents: readonly YamlDocument[]) => Promise<ServedKind[]>;

/** What the CRDs among the inputs define in one API group. */
export interface CrdGroup {
  kinds: Catalog;
  /** Why a CRD could not be converted, by its kind. */
  faults: ReadonlyMap<unknown, string>;
  /** The kinds among those whose CRD the server refuses too, so that the CRD has a finding of its own. */
  refused: ReadonlySet<unknown>;
}

/** The CRDs among the inputs. Those of a group are converted when a resource of that group is first met. */
export class InputCrds {
  private readonly documents = new Map<unknown, YamlDocument[]>();
  private readonly groups = new Map<string, Promise<CrdGroup>>();

  constructor(private readonly convertCrds: ConvertCrds) {}

  offer(document: YamlDocument): void {
    const defined = definedKind(document.value);
    if (!defined) return;
    const { group } = defined;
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
    const refused = new Set<unknown>();
    const kindOf = ({ value }: YamlDocument): unknown => definedKind(value)?.kind;
    for (const kind of new Set(documents.map(kindOf))) {
      // A CRD that names no kind is a patch, which defines nothing.
      if (kind === undefined) continue;
      const own = documents.filter((document) => kindOf(document) === kind);
      try {
        kinds.push(...(await this.convertCrds(own)));
      } catch (error) {
        faults.set(kind, describeError(error));
        if (await isAnyRefused(own)) refused.add(kind);
      }
    }
    return { kinds: catalogOf(kinds), faults, refused };
  }
}

async function isAnyRefused(crds: readonly YamlDocument[]): Promise<boolean> {
  const { crdProblems } = await import("./crd/index.js");
  const plain = crds.filter(({ value }) => !isConstraintTemplate(value));
  const problems = await Promise.all(plain.map(({ value }) => crdProblems(value)));
  return problems.flat().some((problem) => !isWarning(problem));
}
