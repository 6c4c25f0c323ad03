import { textAt } from "../base/path.js";

/**
 * Whether a manifest's own annotations ask that it be made anew: a hook of Argo CD or Helm, or a forced apply. They
 * count where its controller is not among the inputs, as in a subfolder or in piped output.
 */
export function asksToBeRecreated(manifest: unknown): boolean {
  const annotation = (key: string): string | undefined => textAt(manifest, "metadata", "annotations", key);
  const isHook = Boolean(annotation("argocd.argoproj.io/hook") ?? annotation("helm.sh/hook"));
  const isForced = annotation("argocd.argoproj.io/sync-options")?.includes("Force=true") ?? false;
  return isHook || isForced || annotation("kustomize.toolkit.fluxcd.io/force")?.toLowerCase() === "enabled";
}
