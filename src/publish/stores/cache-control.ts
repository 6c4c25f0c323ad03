import { parseTag } from "../../model/versions.js";
import { STATE_FOLDER } from "./store.js";

/** Nothing is immutable: a better converter rewrites even an old release. */
export function cacheControlOf(path: string): string {
  const [folder = ""] = path.split("/", 1);
  if (folder === STATE_FOLDER) return "no-store";
  if (/^([^/]+\/)?index\.(json|html)$/.test(path)) return "no-cache";
  const isFixed = parseTag(folder.replace(/(-standalone|-catalog)?(-strict)?$/, "")) !== undefined;
  return `public, max-age=${isFixed ? 86_400 : 300}`;
}
