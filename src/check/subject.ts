import type { KindName } from "../api/kind-name.js";
import type { FieldPath } from "../base/path.js";
import type { Catalog, KindSchema, ServedKind } from "./catalog.js";
import type { CheckContext, Step } from "./context.js";
import type { Mistake } from "./schema/spot.js";

/** How a resource is sent to the server. */
export interface Applying {
  /** Undefined for a plain create or update. */
  way?: "server" | "client" | undefined;
  /** It is deleted and made anew where it cannot be changed. */
  replaces?: boolean | undefined;
}

/** What is known of a resource besides its text. */
export interface Circumstances {
  /** Values that are filled in later, such as a `${VAR}`. Nothing is said of them, nor of what depends on them. */
  unresolved?: readonly FieldPath[] | undefined;
  /** The manifest that this one changes. */
  previous?: unknown;
  /** Those values of `previous` that are not known. */
  previousUnresolved?: readonly FieldPath[] | undefined;
  /** Values, of either side, that no message may quote. */
  secret?: readonly FieldPath[] | undefined;
  apply?: Applying | undefined;
  /** Where it lands if it names no namespace. */
  namespace?: string | undefined;
}

/** One resource at one step, as far as the passes have come with it. */
export interface Subject extends Circumstances {
  value: KindName;
  /** Its file. */
  origin: string;
  unresolved: readonly FieldPath[];
  served: ServedKind;
  schema: KindSchema;
  /** Those in which its kind was looked for, in order. */
  catalogs: readonly Catalog[];
  step: Step;
  context: CheckContext;
  problems: readonly Mistake[];
  restore?: Revision["restore"];
}

/** What a pass makes of a subject. */
export interface Revision {
  /** All its problems from here on, so a pass may take some away. */
  problems?: readonly Mistake[];
  /** The resource as the server goes on with it. */
  value?: KindName;
  previous?: unknown;
  /** Tells the problems of that changed resource in terms of the one that was written, once all are found. */
  restore?: ((problems: readonly Mistake[]) => readonly Mistake[]) | undefined;
  /** No further pass runs. */
  isFinal?: boolean;
}

/** Undefined leaves the subject as it is. */
export type Pass = (subject: Subject) => Revision | undefined | Promise<Revision | undefined>;

export const adding = ({ problems }: Subject, more: readonly Mistake[]): Revision | undefined =>
  more.length > 0 ? { problems: [...problems, ...more] } : undefined;
