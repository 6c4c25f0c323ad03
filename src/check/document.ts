import type { YamlDocument } from "../yaml/documents.js";
import { resultOf } from "./findings.js";
import { type CheckContext, judge } from "./resource.js";
import type { ResourceResult } from "./results.js";

/** Checks one resource at each step. The command and the browser both come in here. */
export async function checkDocument(document: YamlDocument, context: CheckContext): Promise<ResourceResult> {
  return resultOf(document, await judge(document.value, context), context.steps);
}
