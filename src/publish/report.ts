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
  /** A line for each collection that was not published, since it has shrunk. The command then exits with 1. */
  heldBack?: string[];
  /** Of the whole folder or archive. */
  size?: number;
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

export const wroteAnything = ({ uploaded, copied, deleted }: Totals): boolean => uploaded + copied + deleted > 0;

const shownSize = (bytes: number): string => (bytes < 1e7 ? `${Math.ceil(bytes / 1000)} kB` : megabytes(bytes));

export function describeTotals(report: PublishReport): string {
  const { uploaded, uploadedBytes, copied, deleted, size } = report;
  const work = wroteAnything(report)
    ? `${uploaded} written (${shownSize(uploadedBytes)}), ${copied} copied in place, ${deleted} deleted`
    : "up to date";
  return size === undefined ? work : `${work}; ${shownSize(size)} in all`;
}

export const labelOf = ({ name, aliasOf }: ReportedChange): string => (aliasOf ? `${name} (= ${aliasOf})` : name);
