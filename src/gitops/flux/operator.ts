import { textAt } from "../../base/path.js";

const OPERATOR_KINDS = ["FluxInstance", "ResourceSet", "ResourceSetInputProvider"];

/**
 * Whether `path` is where an Alert or a Receiver names a kind of the Flux Operator. Flux's own CRDs do not list those,
 * but the operator adds them to the CRDs that it installs.
 */
export function isFluxOperatorSource(resource: unknown, path: string): boolean {
  if (!textAt(resource, "apiVersion")?.startsWith("notification.toolkit.fluxcd.io/")) return false;
  const [, list = "", index = ""] = /^spec\.(eventSources|resources)\[(\d+)\]\.kind$/.exec(path) ?? [];
  return OPERATOR_KINDS.includes(textAt(resource, "spec", list, index, "kind") ?? "");
}
