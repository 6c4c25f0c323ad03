import type { Finding, Result } from "../check/results.js";

/** A base or a patch is built into many resources. Its mistake is told for the first; the rest are only counted. */
export class Repeats {
  private readonly told = new Set<string>();

  /** Undefined if the result has nothing new. */
  apply(result: Result): Result | undefined {
    if (result.type === "unrendered") return this.isNew(result) ? result : undefined;
    if (result.type === "unseen") return this.isFirst({ ...result, cluster: undefined }) ? result : undefined;
    if (result.type !== "resource") return result;
    const fresh = (list: Finding[]): Finding[] => list.filter((finding) => this.isNew(finding));
    const findings = fresh(result.findings);
    const isBrokenText = result.findings[0]?.code === "syntax";
    if (isBrokenText && findings.length === 0) return undefined;
    const ignored = result.ignored && { ignored: fresh(result.ignored) };
    return { ...result, findings, warnings: fresh(result.warnings), unchecked: fresh(result.unchecked), ...ignored };
  }

  private isNew({ file, line, column, path, code, message }: Finding): boolean {
    // A label of a kustomization lands in several fields, and an item of a list may move.
    const field = code === "missing-field" ? path.replace(/\[\d+\]/g, "") : "";
    // Kustomize words a failure by the way that led to it.
    return this.isFirst([file, line, column, field, code, code === "unrendered" ? "" : message]);
  }

  private isFirst(parts: object): boolean {
    const key = JSON.stringify(parts);
    const isFirst = !this.told.has(key);
    this.told.add(key);
    return isFirst;
  }
}
