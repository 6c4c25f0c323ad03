import { isRecord } from "../base/json.js";
import { formatPath, valueAt, valuesIn } from "../base/path.js";
import type { Finding } from "../check/results.js";
import { isEncrypted } from "../inputs/sops.js";

const SOPS_HINT = "--gitops leaves out what SOPS adds and encrypts";
const VARIABLE_HINT = "--gitops fills in variables";

/** Points to `--gitops` where it would take a finding away. */
export function withGitopsHints(findings: readonly Finding[], resource: unknown): Finding[] {
  const isSops = isRecord(valueAt(resource, ["sops"]));
  const hints = new Map<string, string>(isSops ? [["sops", SOPS_HINT]] : []);
  for (const [path, value] of valuesIn(resource)) {
    if (typeof value !== "string") continue;
    if (isSops && isEncrypted(value)) hints.set(formatPath(path), SOPS_HINT);
    else if (/\$\{[A-Za-z_]/.test(value)) hints.set(formatPath(path), VARIABLE_HINT);
  }
  return findings.map((finding) => {
    const hint = hints.get(finding.path);
    return hint ? { ...finding, message: `${finding.message} (${hint})` } : finding;
  });
}
