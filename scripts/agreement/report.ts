// Counts where each checker agrees with the server.

/** One manifest, and what everyone said of it. */
export interface Case {
  class: string;
  what: string;
  /** The server's reason. Undefined if it accepts the manifest. */
  refusal: string | undefined;
  /** By checker. */
  faults: Record<string, string | undefined>;
}

export interface Report {
  cases: Case[];
  /** Subjects that the server refuses as they are, so that no edit of them could show a false reject. */
  refused: string[];
}

export interface Tally {
  accepted: number;
  falseRejects: number;
  rejected: number;
  caught: number;
}

/** The names of our own two checkers. */
export const SCHEMAS = "schemas";
export const VALIDATE = "validate";

type Cases = Pick<Report, "cases">;

export function falseRejectsOf({ cases }: Cases, checkers: readonly string[] = [SCHEMAS, VALIDATE]): string[] {
  const accepted = cases.filter(({ refusal }) => refusal === undefined);
  return checkers.flatMap((checker) =>
    accepted.flatMap(({ what, faults }) => (faults[checker] ? `${what} | ${checker}: ${faults[checker]}` : [])),
  );
}

export function missesOf({ cases }: Cases, checker = SCHEMAS): string[] {
  return cases.flatMap(({ what, refusal, faults }) => (refusal && !faults[checker] ? `${what} | ${refusal}` : []));
}

export function totalOf(report: Cases, checker = SCHEMAS): Tally {
  const rejected = report.cases.filter(({ refusal }) => refusal !== undefined).length;
  return {
    accepted: report.cases.length - rejected,
    falseRejects: falseRejectsOf(report, [checker]).length,
    rejected,
    caught: rejected - missesOf(report, checker).length,
  };
}

export const percent = (part: number, whole: number): string =>
  whole > 0 ? `${((100 * part) / whole).toFixed(1)}%` : "all";

export function markdownTable([head = [], ...rows]: readonly (readonly unknown[])[]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** A Markdown table, by class. */
export function formatReport({ cases }: Cases): string {
  const checkers = Object.keys(cases[0]?.faults ?? {});
  const row = (name: string, part: Cases): unknown[] => {
    const { accepted, rejected } = totalOf(part);
    const tallies = checkers.map((checker) => totalOf(part, checker));
    const cells = tallies.map(({ falseRejects, caught }) => `${falseRejects}, ${percent(caught, rejected)}`);
    return [name, accepted, rejected, ...cells];
  };
  const classes = [...new Set(cases.map((each) => each.class))].sort();
  return markdownTable([
    ["class", "accepted", "refused", ...checkers.map((name) => `${name}: false rejects, caught`)],
    ...classes.map((name) => row(name, { cases: cases.filter((each) => each.class === name) })),
    row("all", { cases }),
  ]);
}
