import type { Finding } from "../../check/results.js";
import type { ReportFormat } from "./report.js";

export const jsonReport: ReportFormat = (releases) => {
  const findings: Finding[] = [];
  const warnings: Finding[] = [];
  const unchecked: Finding[] = [];
  const [breaks, waived]: [object[], object[]] = [[], []];
  const [skipped, errors]: [string[], string[]] = [[], []];
  return {
    add(result) {
      if (result.type === "skipped") skipped.push(result.file);
      else if (result.type === "unreadable") errors.push(result.message);
      else {
        const { file, line, apiVersion, kind, name, namespace, breaksAt } = result;
        const resource = { file, line, apiVersion, kind, name, namespace };
        for (const finding of result.findings) findings.push(finding);
        for (const warning of result.warnings) warnings.push(warning);
        for (const rule of result.unchecked) unchecked.push(rule);
        if (breaksAt) breaks.push({ release: breaksAt, ...resource });
        if (result.status === "waived") waived.push(resource);
      }
      return [];
    },
    end(summary, valid) {
      const report = {
        formatVersion: 1,
        valid,
        releases,
        summary,
        findings,
        warnings,
        breaks,
        unchecked,
        waived,
        skipped,
        errors,
      };
      // JSON leaves these control characters as they are, and the terminal's own escape for them is not JSON.
      return JSON.stringify(report, null, 2)
        .replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)
        .split("\n");
    },
  };
};
