import intersects from "semver/ranges/intersects.js";
import validRange from "semver/ranges/valid.js";
import type { Written } from "../written.js";

const GATE = /StrictPostBuildSubstitutions=(true|false)/;

/** kustomize-controller's image, the header that `flux bootstrap` writes, and a FluxInstance or the values for one. */
const VERSIONS = [
  { pattern: /\/kustomize-controller:v(\d+\.\d+\.\d+)/, strictFrom: "1.9.0" },
  { pattern: /fluxcd\/flux2\/\S*?(?:ref=|download\/)v(\d+\.\d+\.\d+)/, strictFrom: "2.9.0" },
  { pattern: /^( *)distribution:\r?\n(?:\1 .*\r?\n)*?\1 +version: *["']?v?([^"'#\r\n]+)/m, strictFrom: "2.9.0" },
];

/** Whether a variable without a value fails a build. A Flux whose version the repository does not show counts as the newest. */
export function substitutesStrictly(written: Written, cluster: string): boolean {
  const found = (pattern: RegExp): string[] =>
    written.mentioning(pattern, cluster).map(({ text }) => pattern.exec(text)?.at(-1)?.trim() ?? "");
  const gates = found(GATE);
  if (gates.length > 0) return gates.every((gate) => gate === "true");
  return VERSIONS.every(({ pattern, strictFrom }) =>
    found(pattern).every((range) => !validRange(range) || intersects(range, `>=${strictFrom}`)),
  );
}

/** A public webhook that gives every Kustomization the cluster's variables, or a policy that writes to `postBuild`. */
const ADDS_VARIABLES = /kustomize-mutating-webhook|^(?=.*\bmutat(e|ions):).*postBuild/s;

export const mutatesPostBuild = (written: Written, cluster: string): boolean =>
  written.mentioning(ADDS_VARIABLES, cluster).length > 0;
