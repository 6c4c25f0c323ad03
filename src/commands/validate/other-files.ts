import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isRecord } from "../../base/json.js";
import { isUrl } from "../../base/urls.js";
import { scanDocuments, type YamlDocument, YamlFailure } from "../../yaml/documents.js";

// How a repository's manifests are told from its other YAML and JSON.

/** Files that look like manifests, and configure a tool. No API server serves these. */
const TOOL_API =
  /^(([\w.-]+\.)?config\.k8s\.io|kubeadm\.k8s\.io|audit\.k8s\.io|kind\.x-k8s\.io|k3d\.io|skaffold|kpt\.dev|backstage\.io|eksctl\.io)\//;

function isToolConfiguration(value: unknown): boolean {
  if (!isRecord(value)) return false;
  return TOOL_API.test(String(value.apiVersion)) || (value.apiVersion === "v1" && value.kind === "Config");
}

/** A manifest that lacks `apiVersion` or `kind` is still one, with a mistake. Helm values may have a `kind` too. */
function looksLikeManifest(value: unknown): boolean {
  return isRecord(value) && ["apiVersion", "kind", "metadata"].filter((field) => field in value).length >= 2;
}

/** For text that does not parse. */
const mayBeManifest = (text: string): boolean => /\bapiVersion["']?\s*:/.test(text) && /\bkind["']?\s*:/.test(text);

/** A chart's values and unrendered templates, and a kustomization, whatever they hold. */
function isToolFile(path: string, text: string): boolean {
  const isChart = (folder: string): boolean => existsSync(join(folder, "Chart.yaml"));
  if (/^kustomization\.ya?ml$/.test(basename(path))) return true;
  if (/^values.*\.ya?ml$/.test(basename(path)) && (isChart(dirname(path)) || !mayBeManifest(text))) return true;
  if (!text.includes("{{")) return false;
  for (let folder = resolve(path); folder !== dirname(folder); folder = dirname(folder)) {
    if (basename(folder) === "templates" && isChart(dirname(folder))) return true;
  }
  return false;
}

/**
 * The documents of a file that may be other YAML: none, unless one of them is a manifest. Then the rest count too,
 * since a stray `---` may have cut them off it.
 */
export function* manifestsIn(path: string, text: string): Generator<YamlDocument | YamlFailure> {
  if (isToolFile(path, text)) return;
  const held: (YamlDocument | YamlFailure)[] = [];
  let hasManifest = false;
  for (const document of scanDocuments(path, text)) {
    const isBroken = document instanceof YamlFailure;
    if (!isBroken && isToolConfiguration(document.value)) continue;
    hasManifest ||= isBroken ? mayBeManifest(text) : looksLikeManifest(document.value);
    held.push(document);
    if (hasManifest) yield* held.splice(0);
  }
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
