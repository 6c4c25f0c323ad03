import { plural } from "../../base/text.js";
import { describeTotals, firstOf, labelOf } from "../../publish/report.js";
import type { NewVersion } from "./new-versions.js";
import type { RunReport } from "./report.js";

/** Of more names than this, the rest are counted. */
const LISTED = 20;

export interface Section {
  title: string;
  /** One line for the whole, then a label and a text for each detail. */
  headline: string;
  details: [label: string, text: string][];
}

/** What each target gained and lost. Without a target, the same of the site. */
export function sectionsOf({ outcomes, targets, newVersions = [] }: RunReport, site: string): Section[] {
  const count = (...statuses: string[]): number => outcomes.filter(({ status }) => statuses.includes(status)).length;
  const headline = `${count("added", "changed")} built, ${count("unchanged")} up to date, ${count("failed")} failed`;
  const built = outcomes.filter(({ status }) => targets.length === 0 || status === "failed");
  return [
    { title: site, headline, details: byStatus(built) },
    ...targets.map((result): Section => {
      if ("error" in result) return { title: result.label, headline: "failed", details: [] };
      const changes = result.report.changes.map((change) => ({ ...change, name: labelOf(change) }));
      const { url } = result.report;
      const place: Section["details"] = url === undefined ? [] : [["schema location", url]];
      return {
        title: result.label,
        headline: describeTotals(result.report),
        details: [...place, ...byStatus(changes)],
      };
    }),
    ...(newVersions.length > 0 ? [newVersionsSection(newVersions)] : []),
  ];
}

function newVersionsSection(versions: readonly NewVersion[]): Section {
  const withBreaks = versions.filter(({ breaking }) => breaking > 0).length;
  return {
    title: "New versions",
    headline: `${versions.length}, ${withBreaks} with breaking changes`,
    details: versions.map(({ name, follows, breaking }) => [
      name,
      `${plural(breaking, "breaking change")} since ${follows}`,
    ]),
  };
}

export function failuresOf({ outcomes, targets }: RunReport): string[] {
  return [
    ...outcomes.flatMap((outcome) => ("error" in outcome ? [`${outcome.name}: ${outcome.error}`] : [])),
    ...targets.flatMap((result) => ("error" in result ? [result.error] : (result.report.heldBack ?? []))),
  ];
}

function byStatus(items: readonly { name: string; status: string }[]): Section["details"] {
  return ["added", "changed", "removed", "failed"].flatMap((wanted): Section["details"] => {
    const names = [...new Set(items.filter(({ status }) => status === wanted).map(({ name }) => name))];
    return names.length > 0 ? [[wanted, firstOf(names, LISTED)]] : [];
  });
}

/** For GitHub's job summary. */
export function markdownOf(sections: readonly Section[], failures: readonly string[]): string {
  const blocks = sections.flatMap(({ title, headline, details }) => [
    `### ${code(title)}`,
    headline,
    details.map(([label, text]) => `- **${label}:** ${code(text)}`).join("\n"),
  ]);
  const failed = failures.length > 0 ? ["### Failures", failures.map((line) => `- ${code(line)}`).join("\n")] : [];
  return `${["## kubeschemas", ...failed, ...blocks].filter(Boolean).join("\n\n")}\n\n`;
}

/** A code span, in which text from a server or a file is no markup. */
const code = (text: string): string => `\`${text.replace(/\s+/g, " ").replaceAll("`", "'").slice(0, 1000)}\``;
