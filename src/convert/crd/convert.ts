import { Failure } from "../../base/errors.js";
import type { Log } from "../../base/log.js";
import { identityOf } from "../../check/schema/values.js";
import type { Converted } from "../../model/types.js";
import { placeOf, type YamlDocument } from "../../yaml/documents.js";
import { type CustomKind, convertCustomKinds } from "./custom-kind.js";
import { isCrd, readCrd } from "./read-crd.js";

export { isCrd };

/** Converts the CRDs among `documents`. The same CRD may come twice, but not two different ones for a kind. */
export function convertCrds(documents: readonly YamlDocument[], log: Log): Converted {
  const crds = documents.filter(({ value }) => isCrd(value));
  const seen = new Map<string, { document: YamlDocument; versions: CustomKind[] }>();
  for (const document of crds) {
    if (isPatch(document, crds)) {
      log.warn(`${placeOf(document)}: is left out, since it only patches ${partsOf(document).metadata?.name}`);
      continue;
    }
    const versions = readCrd(document, log);
    const [first] = versions;
    if (!first) continue;
    // File names are lower case.
    const key = `${first.group} ${first.kind.toLowerCase()}`;
    const earlier = seen.get(key);
    if (!earlier) seen.set(key, { document, versions });
    else if (identityOf(earlier.versions) !== identityOf(versions))
      throw new Failure(
        placeOf(document),
        `defines ${first.kind} of ${first.group} differently from ${placeOf(earlier.document)}`,
      );
  }
  return convertCustomKinds([...seen.values()].flatMap(({ versions }) => versions));
}

const partsOf = ({ value }: YamlDocument) => value as { metadata?: { name?: unknown }; spec?: { names?: unknown } };

/** A kubebuilder project keeps Kustomize patches beside its CRDs, and those have a CRD's apiVersion and kind. */
function isPatch(document: YamlDocument, crds: readonly YamlDocument[]): boolean {
  const { metadata, spec } = partsOf(document);
  if (spec?.names || !metadata?.name) return false;
  return crds.map(partsOf).some((other) => other.spec?.names && other.metadata?.name === metadata.name);
}
