import { isRecord } from "../../base/json.js";
import { type FieldPath, isWithin, textAt, valueAt } from "../../base/path.js";
import { decodeText, fromBase64 } from "../../base/text.js";
import { isEncrypted } from "../../inputs/sops.js";
import type { Referent } from "../resource.js";

/** One key of a ConfigMap or a Secret. */
export interface Datum {
  /** Undefined if it is encrypted. */
  text: string | undefined;
  isSecret: boolean;
  path: FieldPath;
}

export function dataOf({ document, manifest }: Referent): Map<string, Datum> {
  const isOfSecret = textAt(document.value, "kind") === "Secret";
  const data = new Map<string, Datum>();
  for (const field of ["data", "stringData"]) {
    const members = valueAt(document.value, [field]);
    for (const [key, value] of Object.entries(isRecord(members) ? members : {})) {
      const path = [field, key];
      const written = String(value ?? "");
      const isBase64 = isOfSecret && field === "data";
      const text = isBase64 ? decodeText(fromBase64(written)) : written;
      const isHidden = isEncrypted(written) || (isBase64 && (written.includes("${") || text.includes("ENC[")));
      const isSecret = isOfSecret || Boolean(manifest?.secret?.some((each) => isWithin(each, path)));
      data.set(key, { text: isHidden ? undefined : text, isSecret, path });
    }
  }
  return data;
}

/** Whether the cluster's copy has no keys but these. Some annotations leave it to others to fill. */
export function isComplete({ document, manifest }: Referent): boolean {
  const annotations = Object.keys(valueAt(document.value, ["metadata", "annotations"]) ?? {});
  const isFilledByOthers = annotations.some((name) => /\/(ssa|copyFrom|reflects|replicate-from)$/.test(name));
  const hasData = ["data", "stringData"].some((field) => isRecord(valueAt(document.value, [field])));
  return manifest !== undefined && hasData && !isFilledByOthers;
}
