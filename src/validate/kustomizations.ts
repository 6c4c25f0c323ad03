import { apiVersionOf } from "../api/kind-name.js";
import { isRecord } from "../base/json.js";
import { remembered } from "../base/sharing.js";
import { catalogOf, loadSchema } from "../check/catalog.js";
import type { CheckContext } from "../check/context.js";
import { checkDocument } from "../check/document.js";
import type { ResourceResult } from "../check/results.js";
import { kustomizationName, kustomizeKinds } from "../convert/kustomize/kinds.js";
import { renderCollection } from "../convert/render/collection.js";
import { gatherBytes } from "../convert/render/template.js";
import type { YamlDocument } from "../yaml/documents.js";

/** No server is sent these kinds, so neither a release nor admission has a say. Kustomize itself is always strict. */
const kustomizeContext = remembered(async (context: CheckContext): Promise<CheckContext> => {
  const kinds = renderCollection(kustomizeKinds()).kinds.map(({ kind, strict }) => {
    const schema = loadSchema({ origin: "kustomize", bytes: gatherBytes(strict) }, false);
    return { ...kind, apiVersion: apiVersionOf(kind), schema: () => schema };
  });
  const steps = [{ name: undefined, kinds: catalogOf(kinds) }];
  const nothing = { added: catalogOf([]), given: context.given.emptied(), spans: [], findKinds: undefined };
  return { ...context, ...nothing, steps, admission: false };
});

/** Kustomize fills in a missing apiVersion and kind, and lets a key be repeated. */
export async function checkKustomization(document: YamlDocument, context: CheckContext): Promise<ResourceResult> {
  const written = document.value;
  const { apiVersion, kind } = kustomizationName(written);
  const value = isRecord(written)
    ? { ...written, apiVersion: written.apiVersion || apiVersion, kind: written.kind || kind }
    : written;
  return checkDocument({ ...document, value, duplicateKeys: [] }, await kustomizeContext(context));
}
