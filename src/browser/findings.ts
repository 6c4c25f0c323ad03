import type { KindName } from "../api/kind-name.js";
import { minorOf } from "../api/versions.js";
import { plural } from "../base/text.js";
import type { Finding, ResourceResult } from "../check/results.js";
import { badge, button, type Content, code, element } from "./dom.js";
import type { Severity } from "./editor.js";
import { routeLink } from "./view.js";

const LABELS: Record<Severity, string> = { danger: "error", warning: "warning", info: "not checked" };

/** Beyond this many, the page would be slow and the list of no more use. */
const RESULTS_SHOWN = 1000;

export interface FindingsContext {
  lines: readonly string[];
  selectLine(line: number): void;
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
  const invalid = results.filter(({ status }) => status === "invalid").length;
  const warnings = results.flatMap((result) => result.warnings).length;
  const verdict = `${results.length - invalid} valid, ${invalid} invalid`;
  return `${plural(results.length, "resource")}: ${verdict}${warnings > 0 ? `, ${plural(warnings, "warning")}` : ""}.`;
}

/** Where there are too many resources to show, those with something to say come first. */
export function resultCards(results: readonly ResourceResult[], context: FindingsContext): Content {
  const told = results.length > RESULTS_SHOWN ? results.filter((result) => rated(result).length > 0) : results;
  const cut = told.length > RESULTS_SHOWN && `Only the first ${RESULTS_SHOWN} with findings are shown.`;
  const cards = told.slice(0, RESULTS_SHOWN).map((result) => resultCard(result, context));
  return [cards, cut && element("p", { class: "empty" }, cut)];
}

function resultCard(result: ResourceResult, context: FindingsContext): HTMLElement {
  const { kind, name, line, status, breaksAt } = result;
  const items = rated(result).map(([finding, severity]) => findingItem(result, finding, severity, context));
  const verdict = breaksAt ? `invalid from ${minorOf(breaksAt)}` : status;
  return element(
    "div",
    { class: "card result" },
    element(
      "h2",
      {},
      [kind, name].filter(Boolean).join(" ") || `Line ${line}`,
      " ",
      badge(verdict, status === "invalid" ? "danger" : "stable"),
    ),
    items.length > 0 && element("ul", {}, items),
  );
}

function findingItem(result: ResourceResult, finding: Finding, severity: Severity, context: FindingsContext): Content {
  const { line, column, message, releases } = finding;
  const source = context.lines[line - 1]?.trim().slice(0, 200);
  return element(
    "li",
    { class: severity, "data-code": finding.code, "data-place": `${line}:${column}` },
    element(
      "div",
      { class: "about" },
      badge(LABELS[severity], severity),
      button(`line ${line}`, () => context.selectLine(line)),
      fieldLink(result, finding, context),
      releases && element("small", {}, `in ${releases.map(minorOf).join(", ")}`),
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
