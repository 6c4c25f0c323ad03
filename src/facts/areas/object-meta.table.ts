import type { Schema } from "../../schema/types.js";
import { atLeastOne, is, notBoth, unlike, when } from "../conditions.js";
import { ANNOTATION_KEY, QUALIFIED_NAME } from "../grammars.js";

// What the server asks of the metadata of built-in kinds and of custom resources alike. The browser loads this file.

const SHORT_PREFIX = unlike("^[^/]{254}", "must have a prefix of at most 253 characters");

export const LABEL_KEYS: Schema = { ...QUALIFIED_NAME, ...SHORT_PREFIX };
export const ANNOTATION_KEYS: Schema = { ...ANNOTATION_KEY, ...SHORT_PREFIX };

/** The limit is on all annotations together, so no single one can pass it. */
export const ANNOTATION_VALUE: Schema = { maxLength: 256 * 1024 };

export const IS_NAMED = atLeastOne("name:text", "generateName:text");
export const ONE_WAY_TO_DELETE = notBoth("orphan", "foregroundDeletion");
export const OWNER_FIELDS = ["apiVersion", "kind", "name", "uid"];
export const OWNER_IS_NO_EVENT = when(
  is("apiVersion", "v1"),
  { not: is("kind", "Event") },
  "an Event cannot be an owner",
);
