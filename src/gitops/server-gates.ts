import { statSync } from "node:fs";
import { basename } from "node:path";
import type { Repository } from "./repository.js";

/** Talos, kubeadm, k3s and kind are configured in these, by hand or through a template. */
const CONFIGURATION = /\.(ya?ml|j2|tmpl|tftpl|tf|tfvars|nix)$/;
const LARGEST_CONFIGURATION = 100_000;
const GATE_ON = /feature-gates["']?[:= ]+["']?[\w,=]*=true/g;
/** How many characters before the flag its program may be named. */
const NEARBY = 1500;

/**
 * Returns a test for whether the repository starts its API servers with some feature gate on. Which field needs which
 * gate is not known by name, so none may then be refused for its gate. The files are searched only if that is asked.
 */
export function switchesGatesOn(repository: Repository, tops: readonly string[]): () => boolean {
  const setsGate = (file: string): boolean => {
    if (!CONFIGURATION.test(file) || !repository.hasFile(file) || statSync(file).size > LARGEST_CONFIGURATION)
      return false;
    const text = repository.text(file);
    return [...text.matchAll(GATE_ON)].some(({ index }) =>
      /api[-_]?server/i.test(text.slice(Math.max(0, index - NEARBY), index)),
    );
  };
  const files = (top: string): string[] =>
    [...repository.walk(top, (folder) => basename(folder) !== "node_modules")].map(({ path }) => path);
  let isOn: boolean | undefined;
  return () => {
    isOn ??= tops.flatMap(files).some(setsGate);
    return isOn;
  };
}
