import type { Result } from "../../check/results.js";
import { jsonLines, type ReportFormat } from "./report.js";
import { remedyFor } from "./summary.js";

const LISTS = [
  "findings",
  "warnings",
  "breaks",
  "unchecked",
  "ignored",
  "unrendered",
  "unseen",
  "changes",
  "uncompared",
  "waived",
  "skipped",
  "errors",
] as const;

type Entries = Partial<Record<(typeof LISTS)[number], readonly unknown[] | undefined>>;

export const jsonReport: ReportFormat = (releases, used = []) => {
  const lists = new Map(LISTS.map((name) => [name, [] as unknown[]]));
  return {
    add(result) {
      const entries = entriesFor(result);
      for (const [name, list] of lists) for (const entry of entries[name] ?? []) list.push(entry);
      return [];
    },
    end: (summary, valid) =>
      jsonLines({ formatVersion: 1, valid, releases, used, summary, ...Object.fromEntries(lists) }),
  };
};

function entriesFor(result: Result): Entries {
  switch (result.type) {
    case "skipped":
      return { skipped: [result.file] };
    case "unreadable":
      return { errors: [result.message] };
    case "uncompared":
      return { uncompared: [result.message] };
    case "unseen":
      return { unseen: [{ ...result, type: undefined, remedy: remedyFor(result) }] };
    case "unrendered": {
      const { type, isIgnored, ...finding } = result;
      return isIgnored ? { ignored: [finding] } : { unrendered: [finding] };
    }
    case "change": {
      const { type, warnings, ignored, ...change } = result;
      return { changes: [change], warnings, ignored };
    }
    case "resource": {
      const { file, line, apiVersion, kind, name, namespace, findings, warnings, unchecked, ignored } = result;
      const resource = { file, line, apiVersion, kind, name, namespace };
      const breaks = result.breaksAt ? [{ release: result.breaksAt, ...resource }] : [];
      return { findings, warnings, unchecked, ignored, breaks, waived: result.status === "waived" ? [resource] : [] };
    }
  }
}
