import { Failure } from "../../base/errors.js";
import type { Log } from "../../base/log.js";
import { valueAt } from "../../base/path.js";
import type { Converted } from "../../schema/types.js";
import { identityOf } from "../../schema/values.js";
import { placeOf, type YamlDocument } from "../../yaml/documents.js";
import { crdsOfXrd, isXrd } from "./crossplane.js";
import { type CustomKind, convertCustomKinds } from "./custom-kind.js";
import { isConstraintTemplate } from "./definers.js";
import { crdOfConstraintTemplate } from "./gatekeeper.js";
import { isPlainCrd, readCrd } from "./read-crd.js";

/** A CRD, or a resource of which a controller makes some. */
export const isCrd = (value: unknown): boolean => isPlainCrd(value) || isXrd(value) || isConstraintTemplate(value);

function derivedCrds(document: YamlDocument): YamlDocument[] {
  if (isXrd(document.value)) return crdsOfXrd(document);
  return isConstraintTemplate(document.value) ? [crdOfConstraintTemplate(document)] : [];
}

const kindOf = ({ value }: YamlDocument): string =>
  `${valueAt(value, ["spec", "group"])} ${valueAt(value, ["spec", "names", "kind"])}`;

/** The CRDs among `documents`, and those that a controller would make. One that is made already counts instead. */
function crdsAmong(documents: readonly YamlDocument[]): YamlDocument[] {
  const crds = documents.filter(({ value }) => isPlainCrd(value));
  const given = new Set(crds.map(kindOf));
  const derived = documents.flatMap(derivedCrds);
  return [...crds, ...derived.filter((crd) => !given.has(kindOf(crd)))];
}

/** Converts the CRDs among `documents`. The same CRD may come twice, but not two different ones for a kind. */
export function convertCrds(documents: readonly YamlDocument[], log: Log): Converted {
  const crds = crdsAmong(documents);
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
