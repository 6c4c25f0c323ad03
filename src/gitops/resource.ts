import { dirname } from "node:path";
import { type FieldPath, formatPath, isWithin, listAt, textAt, valueAt } from "../base/path.js";
import type { ProblemCode } from "../check/problem.js";
import type { Finding, ResourceName } from "../check/results.js";
import type { Place } from "../inputs/manifest.js";
import { type Cluster, landsIn, type TracedManifest } from "./cluster.js";
import { masked } from "./masking.js";
import { nameOf, type Traced } from "./repository.js";
import type { Reference, Written } from "./written.js";

/** The way from something that nothing else uses to the resources at hand. */
export interface Chain {
  /** Where it starts: a kustomization's folder, a Chart.yaml or a file. */
  top: string;
  /** The folder of that. */
  folder: string;
  cluster: Cluster;
  /** Where each resource on the way is written. */
  followed: readonly string[];
  /** Whether something that the inputs do not show may patch its start. Then nothing follows from what is absent. */
  lacksParents: boolean;
  /** Whether a build on the way failed, so that its resources lack their patches. */
  isPartial: boolean;
  /** Whether the last chart on the way was rendered without some of its values. */
  lacksValues: boolean;
  /** Whether a Flux Kustomization on the way had patches. */
  isPatched: boolean;
  /** The variables that were left without a value on the way. */
  unresolved: readonly string[];
  /** The texts that came from a Secret on the way. */
  secrets: readonly string[];
}

/** Whether both are sure to go to the same cluster, and not only for want of a sign that they do not. */
export const areTogether = (one: Chain, other: Chain): boolean =>
  one.cluster === other.cluster && (one.folder === other.folder || dirname(one.folder) === other.folder);

/** A resource that another one names. */
export interface Referent {
  document: Traced;
  /** None if it is only in a file that was not seen to be deployed, and so may not be the right one. */
  manifest?: TracedManifest | undefined;
}

/** A resource as its controller gets it. */
export class Resource {
  readonly document: Traced;
  readonly name: string;
  readonly namespace: string | undefined;

  constructor(
    readonly manifest: TracedManifest,
    readonly chain: Chain,
    private readonly written: Written,
  ) {
    this.document = manifest.document;
    this.name = nameOf(this.document.value);
    this.namespace = landsIn(manifest);
  }

  /** Such as "Kustomization flux-system/apps". */
  get title(): string {
    const title = `${this.text("kind")} ${this.namespace ? `${this.namespace}/` : ""}${this.name}`;
    return masked(title, this.chain.secrets);
  }

  at(...path: FieldPath): unknown {
    return valueAt(this.document.value, path);
  }

  text(...path: FieldPath): string | undefined {
    return textAt(this.document.value, ...path) || undefined;
  }

  list(...path: FieldPath): unknown[] {
    return listAt(this.document.value, ...path);
  }

  place(...path: FieldPath): Place {
    return this.document.locate(path);
  }

  /** The variables without a value at or below `path`. */
  unsetWithin(...path: FieldPath): string[] {
    const unset = (this.manifest.unset ?? []).filter((each) => isWithin(each.path, path));
    return [...new Set(unset.map(({ name }) => name))];
  }

  /** What the `{kind, name, namespace}` at `path` names. It is in this resource's namespace unless it says otherwise. */
  reference(...path: FieldPath): Reference {
    const [kind = "", name = "", namespace = this.namespace] = ["kind", "name", "namespace"].map((field) =>
      this.text(...path, field),
    );
    return { kind, name, namespace };
  }

  find(reference: Reference): Referent | undefined {
    const { cluster, folder } = this.chain;
    const manifest = cluster.find(reference);
    const document = manifest?.document ?? this.written.nearest(reference, { cluster: cluster.name, top: folder });
    return document && { document, manifest };
  }

  /** How many of them have not been deployed so far. */
  countAbsent(references: readonly Reference[]): number {
    return references.filter((reference) => !this.chain.cluster.find(reference)).length;
  }

  /** Says that its controller is sure to fail. */
  fail(path: FieldPath, message: string, place?: Place): void {
    const finding = findingOn(this.manifest, "cannot-deploy", path, masked(message, this.chain.secrets), place);
    this.manifest.findings = [...(this.manifest.findings ?? []), finding];
  }

  warn(path: FieldPath, message: string): void {
    const warning = findingOn(this.manifest, "suspect-deploy", path, masked(message, this.chain.secrets));
    this.manifest.warnings = [...(this.manifest.warnings ?? []), warning];
  }
}

export function findingOn(
  manifest: TracedManifest,
  code: ProblemCode,
  path: FieldPath,
  message: string,
  place?: Place,
): Finding {
  return {
    ...(place ?? manifest.document.locate(path)),
    ...resourceName(manifest),
    path: formatPath(path),
    code,
    message,
  };
}

/** Without a name or a namespace that comes from a Secret. */
export function resourceName({ document, secret = [] }: TracedManifest): ResourceName {
  const paths = [["apiVersion"], ["kind"], ["metadata", "name"], ["metadata", "namespace"]];
  const shown = paths.filter((path) => textAt(document.value, ...path) && !secret.some((each) => isWithin(path, each)));
  return Object.fromEntries(shown.map((path) => [path.at(-1), textAt(document.value, ...path)]));
}
