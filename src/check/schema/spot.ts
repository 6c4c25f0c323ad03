import type { FieldPath } from "../../base/path.js";
import type { Matcher } from "../../schema/matcher.js";
import type { RenderedSchema } from "../../schema/types.js";
import type { Problem } from "../problem.js";

/** A value of a manifest, and the schema that it is held to. */
export interface Spot {
  matcher: Matcher;
  schema: RenderedSchema;
  value: unknown;
  path: FieldPath;
  parent?: Spot;
}

/** A problem, with a guess at what its author meant. */
export interface Mistake extends Problem {
  /** Where the field at `path` should be. */
  movedTo?: FieldPath;
  /** What the value at `path` should be. */
  meant?: unknown;
  /** What the value must be, as a phrase that can be joined with others: "an integer". */
  wanted?: string | undefined;
}

export function spotBelow(parent: Spot, key: string | number, schema: RenderedSchema): Spot {
  const value = (parent.value as Record<string | number, unknown>)[key];
  return { matcher: parent.matcher, schema, value, path: [...parent.path, key], parent };
}
