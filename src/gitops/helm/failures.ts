import { type FieldPath, formatPath, isWithin, pointerSteps } from "../../base/path.js";
import { type Item, type Place, unrendered, unseen } from "../../inputs/manifest.js";
import type { FailedRun } from "../programs.js";
import type { RenderSettings } from "../rendering.js";
import { type Chart, chartName, findPart, findTemplate, SCHEMA_FILE, startOfFile } from "./chart.js";
import type { Release } from "./release.js";
import { type ValuesLayer, valuesLayers } from "./values.js";

/** A value that a chart's schema refuses. */
export interface Violation {
  /** Among the values of the release. */
  path: FieldPath;
  reason: string;
  isMissing: boolean;
}

/** Those that Helm lists, in its wording before 3.18.5 or after. */
export function violationsIn(errors: string, chart: Chart): Violation[] {
  const [, listed = ""] = errors.split(/values don't meet the specifications of the schema.*\n/);
  return listed.split(/^(?=[^\s-].*:$)/m).flatMap((section) => {
    const [name = "", ...lines] = section.split("\n");
    const alias = name.slice(0, -1);
    const keys = (alias === chartName(chart) ? undefined : findPart(alias, chart)?.keys) ?? [];
    return causesAmong(lines.flatMap(parseLine)).flatMap(({ path, reason }) => spelledOut([...keys, ...path], reason));
  });
}

interface Line {
  indent: number;
  path: string[];
  reason: string;
}

function parseLine(line: string): Line[] {
  const [, indent = "", pointer, dotted, reason] = /^( *)- (?:at '(.*?)'|(\S+)): (.+)/.exec(line) ?? [];
  if (reason === undefined) return [];
  const path = dotted === undefined ? pointerSteps(pointer ?? "") : dotted === "(root)" ? [] : dotted.split(".");
  const isSummary = /^Must validate (all|at least one|one and only one|"then"|"else")/.test(reason);
  return isSummary ? [] : [{ indent: indent.length, path, reason }];
}

/** The innermost lines. Of a schema's alternatives, only the one that fitted furthest. */
function causesAmong(lines: Line[]): Line[] {
  const starts = [...lines.keys()].filter((index) => lines[index]?.indent === lines[0]?.indent);
  return starts.flatMap((start, position) => {
    const [head, ...rest] = lines.slice(start, starts[position + 1]) as [Line, ...Line[]];
    const causes = causesAmong(rest);
    if (causes.length === 0) return head;
    return /^'?(any|one)Of\b/.test(head.reason)
      ? causes.sort((a, b) => b.path.length - a.path.length).slice(0, 1)
      : causes;
  });
}

/** A key that is not allowed is the place itself. */
function spelledOut(path: FieldPath, reason: string): Violation[] {
  const [, quoted, bare] = /^additional propert(?:ies (.*)|y (.*) is) not allowed$/i.exec(reason) ?? [];
  const keys = bare === undefined ? quoted?.slice(1, -1).split("', '") : [bare];
  if (keys) return keys.map((key) => ({ path: [...path, key], reason: "there is no such key", isMissing: false }));
  return [{ path, reason, isMissing: /^missing propert| is required$/.test(reason) }];
}

/** Whether it may come only of a value that the cluster will put in. */
export const isUncertain = ({ path }: Violation, { unknown = [] }: Release): boolean =>
  unknown.some((each) => isWithin(path, each.map(String)));

/** Each at the value that a person edits. */
export function violationProblems(violations: Violation[], chart: Chart, release: Release): Item[] {
  const layers = valuesLayers(chart, release);
  const place = release.place ?? chart.place;
  const problems = violations.map(({ path: steps, reason, isMissing }): Item => {
    const path = steps.map((step) => (/^\d+$/.test(String(step)) ? Number(step) : step));
    const layer = layers.find((each) => each.valueAt(path) !== undefined);
    if (release.lacks && (isMissing || !layer?.isGiven)) return unseenFor(release.lacks, place);
    const shown = formatPath(path);
    const message = `the chart's ${SCHEMA_FILE} refuses ${shown || "the values"}: ${reason}`;
    return { ...unrendered(placeOfValue(path, layer, place, isMissing), message), path: shown };
  });
  return [...new Map(problems.map((each) => [JSON.stringify(each), each])).values()];
}

/** What a release leaves out is to be added to the release, and not to the chart. */
function placeOfValue(path: FieldPath, layer: ValuesLayer | undefined, release: Place, isMissing: boolean): Place {
  return layer?.isEditable && (layer.isGiven || !isMissing) ? layer.locate(path) : release;
}

const unseenFor = ({ reason, message }: NonNullable<Release["lacks"]>, place: Place): Item =>
  unseen(place, reason, message);

/** That is `required` or `fail`, with which a chart says that its values are wrong. */
export const asksForValues = ({ errors }: FailedRun): boolean => errors.includes("execution error at (");

/** A template that does not parse is wrong whatever else is there. A value that is given to `tpl` may be at fault itself. */
export const mayComeOfAbsence = ({ errors }: FailedRun): boolean =>
  errors !== "" && (!/\bparse error (at|in) \(/.test(errors) || errors.includes("error calling tpl"));

/** Any other failure of Helm's. */
export function failureProblem(run: FailedRun, chart: Chart, release: Release, settings: RenderSettings): Item {
  const { error, errors } = run;
  if (release.lacks && mayComeOfAbsence(run)) return unseenFor(release.lacks, release.place ?? chart.place);
  // Helm names a template with its line, or with a line of what it rendered, which is of no use.
  const [, name = "", line = 1] = /([\w.-]+\/(?:[\w.-]+\/)*templates\/[^\s:()"]+)(?::(\d+))?/.exec(errors) ?? [];
  const template = findTemplate(name, chart);
  const quoted = asksForValues(run) ? quotedValue(errors, chart, release) : undefined;
  if (quoted) return unrendered(quoted, error);
  if (!template?.chart.folder || (asksForValues(run) && release.place))
    return unrendered(release.place ?? template?.chart.place ?? chart.place, error);
  return unrendered({ ...startOfFile(template.chart, template.path, settings), line: Number(line) }, error);
}

/** The one value of the release that a chart's own complaint has in quotes. */
function quotedValue(errors: string, chart: Chart, release: Release): Place | undefined {
  const isQuoted = (value: unknown): boolean =>
    typeof value === "string" && value !== "" && ["'", '"'].some((quote) => errors.includes(quote + value + quote));
  const given = valuesLayers(chart, release).filter(({ isGiven }) => isGiven);
  const found = given.flatMap((layer) =>
    [...layer.entries()].flatMap(([path, value]) => (isQuoted(value) ? { layer, path } : [])),
  );
  return found.length === 1 ? found[0]?.layer.locate(found[0].path) : undefined;
}
