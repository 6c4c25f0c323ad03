import type { RenderedSchema } from "../../model/types.js";
import type { FieldPath, Problem } from "../problem.js";
import type { Matcher } from "./matcher.js";

/** A value of a manifest, and the schema that it is held to. */
export interface Place {
  matcher: Matcher;
  schema: RenderedSchema;
  value: unknown;
  path: FieldPath;
  parent?: Place;
}

/** A problem, with a guess at what its author meant. */
export interface Mistake extends Problem {
  /** Where the field at `path` should be. */
  movedTo?: FieldPath;
  /** What the value at `path` should be. */
  meant?: unknown;
}

export function placeBelow(parent: Place, key: string | number, schema: RenderedSchema): Place {
  const value = (parent.value as Record<string | number, unknown>)[key];
  return { matcher: parent.matcher, schema, value, path: [...parent.path, key], parent };
}
