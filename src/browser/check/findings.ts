import type { KindName } from "../../api/kind-name.js";
import { plural } from "../../base/text.js";
import type { Finding, ResourceResult } from "../../check/results.js";
import { describeRuns } from "../../check/runs.js";
import { badge, button, type Content, code, element } from "../dom.js";
import { routeLink } from "../view.js";
import type { Severity } from "./editor.js";
import { PASTED } from "./files.js";

const LABELS: Record<Severity, string> = { danger: "error", warning: "warning", info: "not checked" };

/** Beyond this many, the page would be slow and the list of no more use. */
const RESULTS_SHOWN = 1000;

export interface FindingsContext {
  lines: readonly string[];
  /** Where a line of one of the files stands among `lines`. */
  editorLine(place: Pick<Finding, "file" | "line">): number;
  selectLine(line: number): void;
  /** The span that has this step: that of the releases, or a project's. */
  spanOf(step: string): readonly string[];
  /** The collection that has a kind's page; undefined for a kind that only a pasted CRD defines. */
  collectionOf(kind: KindName, finding: Finding): string | undefined;
}

/** A resource's findings and warnings, by line. */
export function rated({ findings, warnings, unchecked }: ResourceResult): [Finding, Severity][] {
  const rate = (list: Finding[], severity: Severity): [Finding, Severity][] => list.map((each) => [each, severity]);
  const all = [...rate(findings, "danger"), ...rate(warnings, "warning"), ...rate(unchecked, "info")];
  return all.sort(([a], [b]) => a.line - b.line);
}

export function summaryOf(results: readonly ResourceResult[]): string {
  if (results.length === 0) return "The text holds no manifest.";
  const count = (wanted: ResourceResult["status"]): number => results.filter(({ status }) => status === wanted).length;
  const warnings = results.flatMap((result) => result.warnings).length;
  const parts = [
    `${count("valid")} valid`,
    `${count("invalid")} invalid`,
    count("waived") > 0 && `${count("waived")} not checked`,
    warnings > 0 && plural(warnings, "warning"),
  ];
  return `${plural(results.length, "resource")}: ${parts.filter(Boolean).join(", ")}.`;
}

/** Where there are too many resources to show, those with something to say come first. */
export function resultCards(results: readonly ResourceResult[], context: FindingsContext): Content {
  const told = results.length > RESULTS_SHOWN ? results.filter((result) => rated(result).length > 0) : results;
  const cut = told.length > RESULTS_SHOWN && `Only the first ${RESULTS_SHOWN} with findings are shown.`;
  const cards = told.slice(0, RESULTS_SHOWN).map((result) => resultCard(result, context));
  return [cards, cut && element("p", { class: "empty" }, cut)];
}

const runsIn = (steps: readonly string[], { spanOf }: FindingsContext): string =>
  describeRuns(steps, spanOf(steps[0] ?? ""));

function verdictBadge({ status, findings }: ResourceResult, context: FindingsContext): HTMLElement {
  if (status !== "invalid") return status === "valid" ? badge("valid", "stable") : badge("not checked", "info");
  const refusing = findings.flatMap(({ releases = [] }) => releases);
  return badge(`invalid ${runsIn(refusing, context)}`.trim(), "danger");
}

function resultCard(result: ResourceResult, context: FindingsContext): HTMLElement {
  const { kind, name, file, line } = result;
  const items = rated(result).map(([finding, severity]) => findingItem(result, finding, severity, context));
  const title = [kind, name].filter(Boolean).join(" ") || `Line ${line}`;
  const origin = file !== PASTED && [" ", element("small", {}, file)];
  return element(
    "div",
    { class: "card result" },
    element("h2", {}, title, " ", verdictBadge(result, context), origin),
    items.length > 0 && element("ul", {}, items),
  );
}

function findingItem(result: ResourceResult, finding: Finding, severity: Severity, context: FindingsContext): Content {
  const { file, line, column, message, releases = [] } = finding;
  const inEditor = context.editorLine(finding);
  const source = context.lines[inEditor - 1]?.trim().slice(0, 200);
  const runs = runsIn(releases, context);
  return element(
    "li",
    { class: severity, "data-code": finding.code, "data-place": `${line}:${column}` },
    element(
      "div",
      { class: "about" },
      badge(LABELS[severity], severity),
      button(file === PASTED ? `line ${line}` : `${file}:${line}`, () => context.selectLine(inEditor)),
      fieldLink(result, finding, context),
      runs && element("small", {}, runs),
    ),
    element("p", { class: "message" }, withCode(message)),
    source && element("pre", {}, source),
  );
}

/** A message has its names in backticks. */
const withCode = (message: string): Content =>
  message.split(/`([^`]+)`/).map((part, position) => (position % 2 === 1 ? code(part) : part));

function fieldLink({ apiVersion, kind }: ResourceResult, finding: Finding, context: FindingsContext): Content {
  const { path } = finding;
  const name = apiVersion && kind ? { apiVersion, kind } : undefined;
  const collection = name && context.collectionOf(name, finding);
  const text = path && element("code", { class: "finding-path" }, path);
  if (!name || !collection) return text;
  const field = finding.code === "not-served" ? undefined : path;
  return routeLink({ collection, kind: name, field }, text || code(name.kind));
}
