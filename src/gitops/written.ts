import { dirname, relative, resolve, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../base/grouping.js";
import { textAt } from "../base/path.js";
import type { ClusterNames } from "./cluster-names.js";
import { nameOf, namespaceOf, type SourceFile, type Traced } from "./repository.js";

/** How one resource names another. Where a namespace is not known, any will do. */
export interface Reference {
  kind: string;
  name: string;
  namespace?: string | undefined;
}

export function isInNamespace({ namespace }: Reference, own: string | undefined): boolean {
  return namespace === undefined || own === undefined || own === namespace;
}

/** Where a search starts. */
export interface Viewpoint {
  cluster: string;
  top: string;
}

/** What the files of the repository hold, whether or not anything deploys them. */
export class Written {
  private readonly byKind: Map<string | undefined, Traced[]>;
  private readonly mentions = new Map<RegExp, SourceFile[]>();

  constructor(
    private readonly files: readonly SourceFile[],
    private readonly names: ClusterNames,
  ) {
    const all = files.flatMap(({ documents }) => documents);
    this.byKind = groupBy(all, ({ value }) => textAt(value, "kind"));
  }

  ofKind(kind: string): readonly Traced[] {
    return this.byKind.get(kind) ?? [];
  }

  /** The nearest of that name, unless another is as near and differs. Those in another cluster's folder do not count. */
  nearest(reference: Reference, from: Viewpoint): Traced | undefined {
    const distance = ({ origin }: Traced): number =>
      relative(from.top, origin)
        .split(sep)
        .filter((step) => step === "..").length;
    const [first, second] = this.ofKind(reference.kind)
      .filter(({ value }) => nameOf(value) === reference.name && isInNamespace(reference, namespaceOf(value)))
      .filter(({ origin }) => this.mayBeFor(from.cluster, origin))
      .sort((a, b) => distance(a) - distance(b));
    const isTie = first && second && distance(first) === distance(second);
    return isTie && !isDeepStrictEqual(first.value, second.value) ? undefined : first;
  }

  /** A controller's settings may be in a manifest, a patch or a chart's values, so they are looked for as text. */
  mentioning(pattern: RegExp, cluster = ""): SourceFile[] {
    const files = this.mentions.get(pattern) ?? this.files.filter(({ text }) => pattern.test(text));
    this.mentions.set(pattern, files);
    return files.filter(({ name }) => this.mayBeFor(cluster, name));
  }

  private mayBeFor(cluster: string, file: string): boolean {
    const own = cluster && this.names.name(dirname(resolve(file)));
    return own === "" || `${cluster}/`.startsWith(`${own}/`) || own.startsWith(`${cluster}/`);
  }
}
