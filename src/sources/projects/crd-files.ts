import { Failure } from "../../base/errors.js";
import { decodeText } from "../../base/text.js";
import { mayDefineKinds } from "../../convert/crd/definers.js";

/** Files by their path, with / between its steps. */
export type Files = ReadonlyMap<string, Uint8Array>;

/** The source answered, and this version has no CRD where its entry looks. */
export class NoCrds extends Failure {}

export const isOci = (location: string): boolean => /^oci:\/\//i.test(location);

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

export const isManifestName = (path: string): boolean => /\.(ya?ml|json)$/i.test(path);

/** Whether a file is worth parsing. A repository's other files need not even be YAML. */
export const mentionsCrd = (bytes: Uint8Array): boolean => mayDefineKinds(decodeText(bytes));

/** Whether a file spells out a CRD's kind, as one that only grants a right to CRDs does not. */
export const declaresCrd = (bytes: Uint8Array): boolean =>
  /kind["']?\s*:\s*["']?((Custom|Composite)ResourceDefinition|ConstraintTemplate\b)/.test(decodeText(bytes));
