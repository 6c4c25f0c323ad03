import { groupKind } from "../../api/kind-name.js";
import { shortDigest } from "../../base/digest.js";
import { stringifyJson } from "../../base/json.js";
import { textAt } from "../../base/path.js";
import type { ResourceName } from "../../check/results.js";
import type { Manifest } from "../../inputs/manifest.js";
import { isKustomization } from "../../inputs/other-files.js";
import type { Identified } from "./pairs.js";

/** A manifest of either side that names one object of its cluster. */
export interface Resource extends Identified {
  manifest: Manifest;
  name: ResourceName;
}

/** A build may give these a namespace, which the server drops. Losing their pair would warn of their deletion. */
const CLUSTER_WIDE = ["/Namespace", "/PersistentVolume", "apiextensions.k8s.io/CustomResourceDefinition"];

/** Undefined for one without a name. The server makes a new one each time from a `generateName`. */
export function identify(manifest: Manifest, pathOf: (file: string) => string): Resource | undefined {
  const { document, cluster = "" } = manifest;
  const [apiVersion, kind] = [textAt(document.value, "apiVersion"), textAt(document.value, "kind")];
  const name = textAt(document.value, "metadata", "name");
  if (!apiVersion || !kind || !name || isKustomization(document)) return undefined;
  const type = groupKind(document.value);
  const landsIn = textAt(document.value, "metadata", "namespace") || manifest.namespace;
  const namespace = CLUSTER_WIDE.includes(type) ? undefined : landsIn;
  const identity = JSON.stringify([type, namespace, name]);
  return {
    manifest,
    name: { apiVersion, kind, name, namespace },
    identity,
    cluster,
    content: shortDigest(stringifyJson(document.value)),
    file: pathOf(document.origin),
  };
}
