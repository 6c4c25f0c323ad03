import type { Finding } from "../../check/results.js";
import { jsonLines, type ReportFormat } from "./report.js";

export const jsonReport: ReportFormat = (releases, used = []) => {
  const findings: Finding[] = [];
  const warnings: Finding[] = [];
  const unchecked: Finding[] = [];
  const ignored: Finding[] = [];
  const unrendered: Finding[] = [];
  const [breaks, waived, unseen]: [object[], object[], object[]] = [[], [], []];
  const [skipped, errors]: [string[], string[]] = [[], []];
  return {
    add(result) {
      if (result.type === "skipped") skipped.push(result.file);
      else if (result.type === "unreadable") errors.push(result.message);
      else if (result.type === "unseen") unseen.push({ ...result, type: undefined });
      else if (result.type === "unrendered") {
        const { type, isIgnored, ...finding } = result;
        (isIgnored ? ignored : unrendered).push(finding);
      } else {
        const { file, line, apiVersion, kind, name, namespace, breaksAt } = result;
        const resource = { file, line, apiVersion, kind, name, namespace };
        for (const finding of result.findings) findings.push(finding);
        for (const warning of result.warnings) warnings.push(warning);
        for (const rule of result.unchecked) unchecked.push(rule);
        for (const finding of result.ignored ?? []) ignored.push(finding);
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
        used,
        summary,
        findings,
        warnings,
        breaks,
        unchecked,
        ignored,
        unrendered,
        unseen,
        waived,
        skipped,
        errors,
      };
      return jsonLines(report);
    },
  };
};
