import { relative, sep } from "node:path";
import { isRecord } from "../../base/json.js";
import { type FieldPath, listAt, textAt, valueAt } from "../../base/path.js";
import { decodeText, fromBase64 } from "../../base/text.js";
import { isEncrypted } from "../../inputs/sops.js";
import { isKind, nameOf, type Traced } from "../repository.js";
import type { Variable, Variables } from "../variables.js";

/**
 * The variables of a Flux Kustomization. A ConfigMap or a Secret is looked for among what was `applied` on the way
 * here, and then in the `written` file that is nearest to `top`: each cluster may have one of the same name.
 */
export function variablesOf(
  resource: Traced,
  applied: readonly Traced[],
  written: readonly Traced[],
  top: string,
): Variables {
  const distance = ({ origin }: Traced): number =>
    relative(top, origin)
      .split(sep)
      .filter((step) => step === "..").length;
  const referenced = listAt(resource.value, "spec", "postBuild", "substituteFrom").flatMap((reference) => {
    const isIt = (each: Traced): boolean =>
      isKind(each, "v1", textAt(reference, "kind") ?? "") && nameOf(each.value) === textAt(reference, "name");
    return applied.findLast(isIt) ?? written.filter(isIt).sort((a, b) => distance(a) - distance(b))[0] ?? [];
  });
  return new Map([
    ...referenced.flatMap((each) => [
      ...variablesAt(each, ["data"], isKind(each, "v1", "Secret")),
      ...variablesAt(each, ["stringData"]),
    ]),
    ...variablesAt(resource, ["spec", "postBuild", "substitute"]),
  ]);
}

function variablesAt(resource: Traced, path: FieldPath, isBase64 = false): [string, Variable][] {
  const values = valueAt(resource.value, path);
  return Object.entries(isRecord(values) ? values : {}).map(([name, written]) => {
    const text = String(written ?? "");
    if (isEncrypted(text) || text.includes("${")) return [name, { value: undefined }];
    // Flux drops the line breaks of a value.
    const value = (isBase64 ? decodeText(fromBase64(text)) : text).replaceAll("\n", "");
    return [name, { value, locate: () => resource.locate([...path, name]) }];
  });
}
