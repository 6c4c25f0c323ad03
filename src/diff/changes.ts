import type { KindName } from "../api/kind-name.js";

// What `diff --json` prints. docs/upgrades.md describes each member.

export interface Difference {
  formatVersion: 1;
  from: string;
  to: string;
  /** The breaking ones come first. */
  changes: Change[];
}

export type Change = KindChange | FieldChange;

export interface KindChange extends KindName {
  change: "kind-removed" | "kind-added" | "kind-deprecated" | "kind-rescoped";
  breaking: boolean;
  replacedBy?: KindName;
  before?: string;
  after?: string;
}

/** What happened to a field, wherever it is. */
export interface Edit {
  change:
    | "field-removed"
    | "field-added"
    | "field-retyped"
    | "field-required"
    | "field-optional"
    | "enum-removed"
    | "enum-added"
    | "rule-changed";
  breaking: boolean;
  /** The keyword of a rule, such as `maxLength`. */
  rule?: string;
  before?: string;
  after?: string;
  values?: unknown[];
}

export interface FieldChange extends Edit {
  /** The field's path from the type that declares it: "PodSpec.hostUsers". */
  field: string;
  /** The kinds that have the field, each with the shortest path to it. */
  places: Occurrence[];
}

export interface Occurrence extends KindName {
  path: string;
}

export const isKindChange = (change: Change): change is KindChange => "kind" in change;

/** The order in which changes are told, and the heading of each sort. */
export const HEADINGS: Record<Change["change"], string> = {
  "kind-removed": "Kinds removed",
  "kind-rescoped": "Kinds with another scope",
  "kind-deprecated": "Kinds deprecated",
  "kind-added": "Kinds added",
  "field-removed": "Fields removed",
  "field-retyped": "Fields retyped",
  "field-required": "Fields newly required",
  "field-optional": "Fields no longer required",
  "field-added": "Fields added",
  "enum-removed": "Enum values removed",
  "enum-added": "Enum values added",
  "rule-changed": "Rules changed",
};
