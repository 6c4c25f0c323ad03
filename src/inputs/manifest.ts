import type { FieldPath } from "../base/path.js";
import type { Finding, Result, Unrendered, Unseen } from "../check/results.js";
import type { Applying } from "../check/subject.js";
import type { Position, YamlDocument } from "../yaml/documents.js";
import type { InputText } from "./read-inputs.js";

export interface Place extends Position {
  file: string;
}

/** A resource on its way to the checker. */
export interface Manifest {
  type: "manifest";
  document: YamlDocument;
  /** Resources of one scope go to one cluster together, so each needs an identity of its own. */
  scope: string;
  /** Values that only a deploy knows: unset variables, and what is encrypted. */
  unknown?: readonly FieldPath[];
  /** Those of `unknown` that lack a variable, and its name. */
  unset?: readonly { path: FieldPath; name: string }[] | undefined;
  /** Values that come from a Secret. They are never shown. */
  secret?: readonly FieldPath[] | undefined;
  /** The same in every checkout of the repository. Absent or empty where the repository tells no clusters apart. */
  cluster?: string | undefined;
  /** Where it lands if it names no namespace. */
  namespace?: string | undefined;
  /** What deploys it, such as "Kustomization flux-system/apps". */
  owner?: string | undefined;
  apply?: Applying | undefined;
  /** Whether its owner deletes it once it leaves the build. */
  isPruned?: boolean | undefined;
  /** It is created if it is absent, and else left as it is, as a chart's crds/ are. */
  isNeverUpdated?: boolean | undefined;
  /** The fields that an update leaves as the cluster has them. */
  ignoredFields?: readonly FieldPath[] | undefined;
  /** It had to be taken without the patches that may complete it. */
  isPartial?: boolean | undefined;
  /** What its controller makes of it, besides what the server does. */
  findings?: readonly Finding[] | undefined;
  warnings?: readonly Finding[] | undefined;
  /** One more finding if its kind turns out to be namespaced. */
  ifNamespaced?: Finding | undefined;
  /** Picks the findings that a deploy may not meet. */
  excuses?(finding: Finding): boolean;
}

/** What reading the inputs gives: resources to check, and results that need no check. */
export type Item = Manifest | (Result & { cluster?: string | undefined });

/** The items of one input, or of a whole repository. */
export interface Batch {
  items: Iterable<Item>;
  /** What it was read from, if that is one input. */
  input?: InputText;
  /** The lines of a file that a finding among them may name. */
  linesOf(file: string): readonly string[];
  /** For each cluster, the projects whose version the repository pins, as "cert-manager@1.18.2" or with a range. */
  pins?: ReadonlyMap<string, readonly string[]> | undefined;
}

export function unrendered(place: Place, message: string): Unrendered {
  return { type: "unrendered", ...place, path: "", code: "unrendered", message };
}

export function unseen(place: Place, reason: Unseen["reason"], message: string): Unseen {
  return { type: "unseen", ...place, reason, message };
}

export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);
