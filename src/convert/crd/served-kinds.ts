import type { Log } from "../../base/log.js";
import { type KindSchema, loadSchema, type ServedKind } from "../../check/catalog.js";
import { apiVersionOf, type Variant } from "../../model/types.js";
import { placeOf, type YamlDocument } from "../../yaml/documents.js";
import { renderCollection } from "../render/collection.js";
import { gatherBytes } from "../render/template.js";
import { convertCrds } from "./convert.js";

/** Goes the same way as `gen --crd`, so that a CRD among the inputs and one in a site give the same findings. */
export function servedKindsOf(documents: readonly YamlDocument[], variant: Variant, log: Log): ServedKind[] {
  return renderCollection(convertCrds(documents, log)).kinds.map(({ kind, [variant]: file }) => {
    let loaded: Promise<KindSchema> | undefined;
    const schema = (): Promise<KindSchema> =>
      (loaded ??= loadSchema({ origin: placeOf(documents[0] as YamlDocument), bytes: gatherBytes(file) }, false));
    return { ...kind, apiVersion: apiVersionOf(kind), schema };
  });
}
