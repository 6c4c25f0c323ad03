import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isRecord } from "../base/json.js";
import { valueAt } from "../base/path.js";
import { type YamlDocument, YamlFailure } from "../yaml/documents.js";
import { isTemplate } from "./templates.js";

// How a repository's manifests are told from its other YAML and JSON.

/** Files that look like manifests, and configure a tool. No API server serves these. */
const TOOL_API =
  /^(([\w.-]+\.)?config\.k8s\.io|kubeadm\.k8s\.io|audit\.k8s\.io|kind\.x-k8s\.io|k3d\.io|skaffold|kpt\.dev|backstage\.io|eksctl\.io|meta\.pkg\.crossplane\.io)\//;

function isToolConfiguration(value: unknown): boolean {
  if (!isRecord(value)) return false;
  const isKubeconfig = value.apiVersion === "v1" && value.kind === "Config";
  const isTalos = value.apiVersion === "v1alpha1" && !("metadata" in value);
  return isKubeconfig || isTalos || isForKustomize(value) || TOOL_API.test(String(value.apiVersion));
}

/** The configuration of one of Kustomize's generators or transformers. */
function isForKustomize(value: unknown): boolean {
  const isFunction = valueAt(value, ["metadata", "annotations", "config.kubernetes.io/function"]) !== undefined;
  return isFunction || valueAt(value, ["apiVersion"]) === "builtin";
}

const isKustomizationFile = (path: string): boolean => /^(kustomization\.ya?ml|Kustomization)$/.test(basename(path));

export const KUSTOMIZE_GROUP = "kustomize.config.k8s.io/";

/** A Kustomization or a Component of Kustomize. Flux has a kind of that name too, and people name its file after it. */
export function isKustomization({ origin, value }: YamlDocument): boolean {
  const apiVersion = valueAt(value, ["apiVersion"]);
  return apiVersion ? String(apiVersion).startsWith(KUSTOMIZE_GROUP) : isKustomizationFile(origin);
}

/** A manifest that lacks `apiVersion` or `kind` is still one, with a mistake. Helm values may have a `kind` too. */
function looksLikeManifest(value: unknown): boolean {
  return isRecord(value) && ["apiVersion", "kind", "metadata"].filter((field) => field in value).length >= 2;
}

/** For text that does not parse. */
const mayBeManifest = (text: string): boolean => /\bapiVersion["']?\s*:/.test(text) && /\bkind["']?\s*:/.test(text);

/** A chart's values and unrendered templates, whatever they hold. */
function isToolFile(path: string, text: string): boolean {
  const isChart = (folder: string): boolean => existsSync(join(folder, "Chart.yaml"));
  if (/^values.*\.ya?ml$/.test(basename(path)) && (isChart(dirname(path)) || !mayBeManifest(text))) return true;
  return isTemplate(path, text);
}

/** All that a file's text holds. */
export type Scanned<D = YamlDocument> = Iterable<D | YamlFailure>;

/**
 * The documents of a file that may be other YAML: none, unless one of them is a manifest. Then the rest count too,
 * since a stray `---` may have cut them off it.
 */
export function* manifestsIn<D extends YamlDocument>(
  path: string,
  text: string,
  scanned: Scanned<D>,
): Generator<D | YamlFailure> {
  if (isToolFile(path, text)) return;
  const held: (D | YamlFailure)[] = [];
  let hasManifest = isKustomizationFile(path);
  for (const document of readAsItsTool(path, scanned)) {
    const isBroken = document instanceof YamlFailure;
    if (!isBroken && !isKustomization(document) && isToolConfiguration(document.value)) continue;
    hasManifest ||= isBroken ? mayBeManifest(text) : looksLikeManifest(document.value);
    held.push(document);
    if (hasManifest) yield* held.splice(0);
  }
}

/** The documents of a file that the user named. Each must be a manifest, unless it configures a plugin of Kustomize. */
export function* documentsIn(path: string, scanned: Scanned): Generator<YamlDocument | YamlFailure> {
  for (const document of readAsItsTool(path, scanned))
    if (document instanceof YamlFailure || !isForKustomize(document.value)) yield document;
}

/** Kustomize reads only the first document of its file. */
function* readAsItsTool<D extends YamlDocument>(path: string, scanned: Scanned<D>): Generator<D | YamlFailure> {
  for (const document of scanned) {
    yield document;
    if (isKustomizationFile(path) && !(document instanceof YamlFailure) && isKustomization(document)) return;
  }
}
