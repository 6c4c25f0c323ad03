import { isRecord } from "../../base/json.js";
import { type FieldPath, member, valueAt } from "../../base/path.js";
import type { Place } from "../../inputs/manifest.js";
import type { Traced } from "../repository.js";

/** `strong` over `weak`, as a JSON merge patch: maps merge, a null deletes, and all else replaces. */
export function overlaid(weak: Traced, strong: Traced): Traced {
  if (!isRecord(strong.value)) return weak;
  function locate(path: FieldPath): Place {
    const depthIn = ({ value }: Traced): number =>
      path.findLastIndex((_, at) => valueAt(value, path.slice(0, at + 1)) !== undefined);
    const isOwn =
      depthIn(strong) > depthIn(weak) ||
      (depthIn(strong) === depthIn(weak) &&
        !isRecord(valueAt(weak.value, path)) &&
        valueAt(strong.value, path) !== undefined);
    return (isOwn ? strong : weak).locate(path);
  }
  return { ...weak, value: patched(weak.value, strong.value), locate };
}

function patched(value: unknown, patch: unknown): unknown {
  if (!isRecord(patch)) return patch;
  const own = isRecord(value) ? value : {};
  const changed = Object.entries(patch).map(([key, each]) => [key, patched(member(own, key), each)]);
  const members = Object.entries({ ...own, ...Object.fromEntries(changed) });
  return Object.fromEntries(members.filter(([key]) => member(patch, key) !== null));
}
