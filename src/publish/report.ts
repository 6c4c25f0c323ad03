import { megabytes } from "../base/limits.js";
import { noTotals, type Totals } from "./apply.js";
import type { Change } from "./change.js";
import type { Plan } from "./plan.js";

export interface ReportedChange extends Pick<Change, "name" | "status" | "aliasOf"> {
  /** How many of its files are written. */
  files: number;
}

/** What a publish did, or in a dry run would do. */
export interface PublishReport extends Totals {
  changes: ReportedChange[];
  /** Files that this publish left in the target, though no index names them any more. */
  leftovers: number;
  /** A line for each collection that was not published, as when it has shrunk. The command then exits with 1. */
  heldBack?: string[];
  /** Of the whole folder or archive. */
  size?: number;
  /** Of a branch: its newest commit, which pins this very site. */
  commit?: string;
  /** Of a branch: where its files are served, if that is known. */
  url?: string;
}

export function reportOf({ changes, topFiles, deletes, heldBack }: Plan): PublishReport {
  const totals = noTotals();
  const upload = (size: number): void => {
    totals.uploaded++;
    totals.uploadedBytes += size;
  };
  let leftovers = 0;
  for (const change of changes) {
    for (const { from, size } of change.writes) {
      if (from === undefined) upload(size);
      else totals.copied++;
    }
    if (change.index) upload(change.index.length);
    leftovers += new Set(change.leftovers.map(({ path }) => path)).size;
  }
  for (const { bytes } of topFiles) upload(bytes.length);
  const listed = changes
    .filter(({ status }) => status !== "unchanged")
    .map(({ name, status, aliasOf, writes }) => ({ name, status, aliasOf, files: writes.length }));
  return {
    ...totals,
    changes: listed,
    deleted: deletes ? leftovers : 0,
    leftovers: deletes ? 0 : leftovers,
    ...(heldBack.length > 0 && { heldBack }),
  };
}

/** Several publishes to one target, told as one. What was added and then changed was added. */
export function joinReports(reports: readonly PublishReport[]): PublishReport {
  const sum = (key: keyof Totals): number => reports.reduce((total, report) => total + report[key], 0);
  const changes = new Map<string, ReportedChange>();
  for (const change of reports.flatMap((report) => report.changes)) {
    const earlier = changes.get(change.name);
    const status = earlier?.status === "added" && change.status === "changed" ? "added" : change.status;
    changes.set(change.name, { ...change, status, files: change.files + (earlier?.files ?? 0) });
  }
  const heldBack = [...new Set(reports.flatMap((report) => report.heldBack ?? []))];
  return {
    ...reports.at(-1),
    uploaded: sum("uploaded"),
    uploadedBytes: sum("uploadedBytes"),
    copied: sum("copied"),
    deleted: sum("deleted"),
    changes: [...changes.values()],
    leftovers: Math.max(...reports.map(({ leftovers }) => leftovers)),
    ...(heldBack.length > 0 && { heldBack }),
  };
}

export const wroteAnything = ({ uploaded, copied, deleted }: Totals): boolean => uploaded + copied + deleted > 0;

const shownSize = (bytes: number): string => (bytes < 1e7 ? `${Math.ceil(bytes / 1000)} kB` : megabytes(bytes));

export function describeTotals(report: PublishReport): string {
  const { uploaded, uploadedBytes, copied, deleted, size, commit } = report;
  const work = wroteAnything(report)
    ? `${uploaded} written (${shownSize(uploadedBytes)}), ${copied} copied in place, ${deleted} deleted`
    : "up to date";
  if (commit !== undefined) return `${work}; at commit ${commit}`;
  return size === undefined ? work : `${work}; ${shownSize(size)} in all`;
}

export const labelOf = ({ name, aliasOf }: ReportedChange): string => (aliasOf ? `${name} (= ${aliasOf})` : name);

/** "a, b and 3 more". */
export function firstOf(names: readonly string[], most: number): string {
  const rest = names.length > most ? ` and ${names.length - most} more` : "";
  return names.slice(0, most).join(", ") + rest;
}
