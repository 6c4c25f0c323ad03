import { parseApiVersion } from "../api/kind-name.js";
import { valueAt } from "../base/path.js";
import type { YamlDocument } from "../yaml/documents.js";
import type { CheckContext, Step } from "./context.js";
import { resultOf } from "./findings.js";
import { judge } from "./resource.js";
import type { ResourceResult } from "./results.js";
import type { Circumstances } from "./subject.js";

/** Checks one resource at each step. The command and the browser both come in here. */
export async function checkDocument(
  document: YamlDocument,
  context: CheckContext,
  circumstances: Circumstances = {},
): Promise<ResourceResult> {
  const own = withSpanOf(document.value, context);
  return resultOf(document, await judge(document, own, circumstances), own.steps);
}

/** A resource of a project goes through the project's versions, if those are a span, and not through the releases. */
function withSpanOf(manifest: unknown, context: CheckContext): CheckContext {
  if (!context.spans?.length) return context;
  const { group } = parseApiVersion(String(valueAt(manifest, ["apiVersion"])));
  const hasGroup = ({ kinds }: Step): boolean =>
    [...kinds.values()].some(({ apiVersion }) => parseApiVersion(apiVersion).group === group);
  return { ...context, ...context.spans.find(({ steps }) => steps.some(hasGroup)) };
}
