import type { Gvk } from "../schema/types.js";

/** "DEPRECATED - …", "Deprecated: …" or "Deprecated in v1.16 …", but not "Deprecated fields …". */
const NOTICE = /\bDEPRECATED\b|\bDeprecated(?: ?[:.,-]|$| (?:in|since|as of|by)\b)/;

/** The words before "is deprecated". */
const SUBJECT = /(?:\b(this) )?\b(\w+) (?:is|has been) (?:now )?deprecated\b/gi;
const ITSELF = /^(?:api|kind|resource|type|version)$/i;

/** Every release since 1.7 calls some kind deprecated. One that calls none was built without descriptions. */
export const tellsDeprecation = (kinds: readonly { deprecated?: boolean | undefined }[]): boolean =>
  kinds.some(({ deprecated }) => deprecated);

/** Whether a kind's description calls the kind itself deprecated, and not one of its fields. Specs have no flag. */
export function callsItselfDeprecated({ kind }: Gvk, description = ""): boolean {
  if (NOTICE.test(description)) return true;
  return [...description.matchAll(SUBJECT)].some(
    ([, demonstrative, subject = ""]) => subject === kind || (demonstrative !== undefined && ITSELF.test(subject)),
  );
}
