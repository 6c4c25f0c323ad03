import type { Log } from "../../base/log.js";
import { type FieldPath, formatPath, valueAt } from "../../base/path.js";
import { fieldPath } from "../../convert/crd/lint.js";
import { placeOf, type YamlDocument } from "../../yaml/documents.js";
import { crdProblems } from "./index.js";

/** Warns of all for which a server would refuse the CRDs among `documents`. */
export async function warnOfFaults(documents: readonly YamlDocument[], log: Log): Promise<void> {
  for (const document of documents) {
    const kind = valueAt(document.value, ["spec", "names", "kind"]);
    // A CRD that names no kind is a patch.
    if (kind === undefined) continue;
    for (const { path, message } of await crdProblems(document.value))
      log.warn(`${placeOf(document, path)}: ${kind}${shownPath(document.value, path)}: ${message}`);
  }
}

/** " v1, spec.ports[]: default" within a schema, and the whole path elsewhere. */
function shownPath(crd: unknown, path: FieldPath): string {
  const start = path.indexOf("openAPIV3Schema") + 1;
  if (start === 0) return `: ${formatPath(path)}`;
  const version = valueAt(crd, [...path.slice(0, 3), "name"]);
  const keyword = path.findLast((step) => typeof step === "string");
  return ` ${version}, ${fieldPath(path.slice(start).map(String))}: ${keyword}`;
}
