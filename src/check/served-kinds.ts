import { apiVersionOf } from "../api/kind-name.js";
import type { Log } from "../base/log.js";
import { convertCrds } from "../convert/crd/convert.js";
import { renderCollection } from "../convert/render/collection.js";
import { gatherBytes } from "../convert/render/template.js";
import type { Variant } from "../schema/types.js";
import { placeOf, type YamlDocument } from "../yaml/documents.js";
import { type KindSchema, loadSchema, type ServedKind } from "./catalog.js";

/** Goes the same way as `gen --crd`, so that a CRD among the inputs and one in a site give the same findings. */
export function servedKindsOf(documents: readonly YamlDocument[], variant: Variant, log: Log): ServedKind[] {
  return renderCollection(convertCrds(documents, log)).kinds.map(({ kind, [variant]: file }) => {
    let loaded: Promise<KindSchema> | undefined;
    const schema = (): Promise<KindSchema> =>
      (loaded ??= loadSchema({ origin: placeOf(documents[0] as YamlDocument), bytes: gatherBytes(file) }, false));
    return { ...kind, apiVersion: apiVersionOf(kind), isCustom: true, schema };
  });
}
