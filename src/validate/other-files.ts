import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isRecord } from "../json.js";
import { isUrl } from "../site/read.js";

// How a repository's manifests are told from its other YAML and JSON.

/** Files that look like manifests, and configure a tool. No API server serves these. */
const TOOL_API =
  /^(([\w.-]+\.)?config\.k8s\.io|kubeadm\.k8s\.io|audit\.k8s\.io|kind\.x-k8s\.io|k3d\.io|skaffold|kpt\.dev|backstage\.io|eksctl\.io)\//;

/** A manifest that lacks `apiVersion` or `kind` is still one, with a mistake. Helm values may have a `kind` too. */
export function looksLikeManifest(value: unknown): boolean {
  if (!isRecord(value)) return false;
  const { apiVersion, kind, metadata } = value;
  if (TOOL_API.test(String(apiVersion)) || (apiVersion === "v1" && kind === "Config")) return false;
  return [apiVersion, kind, metadata].filter((each) => each !== undefined).length >= 2;
}

/** For text that does not parse. */
export const mayBeManifest = (text: string): boolean =>
  /\bapiVersion["']?\s*:/.test(text) && /\bkind["']?\s*:/.test(text);

/** A chart's values and unrendered templates, and a kustomization, whatever they hold. */
export function isToolFile(path: string, text: string): boolean {
  const isChart = (folder: string): boolean => existsSync(join(folder, "Chart.yaml"));
  if (/^kustomization\.ya?ml$/.test(basename(path))) return true;
  if (/^values.*\.ya?ml$/.test(basename(path)) && isChart(dirname(path))) return true;
  if (!text.includes("{{")) return false;
  for (let folder = resolve(path); folder !== dirname(folder); folder = dirname(folder)) {
    if (basename(folder) === "templates" && isChart(dirname(folder))) return true;
  }
  return false;
}

/** Returns a test for the paths that a folder's walk leaves out: the site, and what a glob names. */
export function exclusions(globs: readonly string[], site: string): (path: string) => boolean {
  const folder = isUrl(site) || !existsSync(join(site, "index.json")) ? undefined : resolve(site);
  const patterns = globs.map(globPattern);
  return (path) => resolve(path) === folder || patterns.some((pattern) => pattern.test(path.replaceAll("\\", "/")));
}

/** Matches whole steps anywhere in a path. `*` stays within a step, and `**` does not. */
function globPattern(glob: string): RegExp {
  const wildcards: Record<string, string> = { "**/": "(.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };
  const body = glob.replace(/^\.\/|\/$/g, "").replace(/\*\*\/?|[^\w/]/g, (text) => wildcards[text] ?? `\\${text}`);
  return new RegExp(`(^|/)${body}(/|$)`);
}
