import type { YamlDocument } from "../yaml/documents.js";
import { resultOf } from "./findings.js";
import type { FieldPath } from "./problem.js";
import { type CheckContext, judge } from "./resource.js";
import type { ResourceResult } from "./results.js";

/**
 * Checks one resource at each step. The command and the browser both come in here.
 * `unresolved` names values that are filled in later, such as a `${VAR}`: they are left unchecked.
 */
export async function checkDocument(
  document: YamlDocument,
  context: CheckContext,
  unresolved: readonly FieldPath[] = [],
): Promise<ResourceResult> {
  return resultOf(document, await judge(document.value, context, unresolved), context.steps);
}
