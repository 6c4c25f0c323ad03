import { isAbsolute, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { FINDINGS, WARNINGS } from "../../check/codes.js";
import { buildInfo } from "../../io/package-info.js";
import type { Position } from "../../yaml/documents.js";
import { checkoutPath, jsonLines, levelOf, type Remark, type ReportFormat, remarksOn, sentenceOf } from "./report.js";

const LEVELS = { error: "error", warning: "warning", notice: "note" } as const;

/** Code scanning refuses a run with more. */
const MOST_RESULTS = 25_000;

const MEANINGS: Record<Remark["code"], string> = {
  ...FINDINGS,
  ...WARNINGS,
  unchecked: "A rule or a field could not be checked.",
  unseen: "Something is deployed that was not rendered.",
};

/** SARIF 2.1.0, which code scanning reads. */
export const sarifReport: ReportFormat = (releases) => {
  const all: Remark[] = [];
  const notifications: { level: string; message: { text: string } }[] = [];
  const notify = (level: string, text: string): void => void notifications.push({ level, message: { text } });
  return {
    add(result) {
      if (result.type === "unreadable") notify("error", result.message);
      if (result.type === "uncompared") notify("note", result.message);
      for (const remark of remarksOn(result)) all.push(remark);
      return [];
    },
    end() {
      if (all.length > MOST_RESULTS)
        notify("warning", `only the gravest ${MOST_RESULTS} of ${all.length} results are listed`);
      const rules = [...new Map(all.map((remark) => [remark.code, remark])).values()].map(ruleOf);
      const executionSuccessful = notifications.every(({ level }) => level !== "error");
      const run = {
        tool: { driver: { name: "kubeschemas", version: buildInfo.version, rules } },
        invocations: [{ executionSuccessful, toolExecutionNotifications: notifications }],
        columnKind: "utf16CodeUnits",
        results: gravest(all).map((remark) => resultOf(remark, releases)),
      };
      return jsonLines({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] });
    },
  };
};

function gravest(remarks: Remark[]): Remark[] {
  if (remarks.length <= MOST_RESULTS) return remarks;
  return Object.keys(LEVELS)
    .flatMap((level) => remarks.filter((each) => levelOf(each) === level))
    .slice(0, MOST_RESULTS);
}

function ruleOf(remark: Remark): object {
  const { code } = remark;
  return {
    id: code,
    shortDescription: { text: `Kubernetes manifest: ${code.replaceAll("-", " ")}` },
    fullDescription: { text: MEANINGS[code] },
    help: { text: `${MEANINGS[code]} To accept it, add an entry for it under \`ignore\` in .kubeschemas.yaml.` },
    defaultConfiguration: { level: LEVELS[levelOf(remark)] },
  };
}

function resultOf(remark: Remark, releases: readonly string[]): object {
  return {
    ruleId: remark.code,
    level: LEVELS[levelOf(remark)],
    // In SARIF's plain text, `[words](address)` is a link.
    message: { text: sentenceOf(remark, releases).replaceAll("](", "] (") },
    locations: [locationOf(remark)],
    relatedLocations: remark.related?.map((place, id) => ({ id, ...locationOf(place) })),
  };
}

function locationOf({ file, line, column }: Position & { file: string }): object {
  return {
    physicalLocation: { artifactLocation: { uri: uriOf(file) }, region: { startLine: line, startColumn: column } },
  };
}

/** Code scanning refuses a second scheme beside `file:`, so a URL is written as a path. */
function uriOf(file: string): string {
  const path = checkoutPath(file);
  if (isAbsolute(path)) return pathToFileURL(path).href;
  return path.split(sep).map(encodeURIComponent).join("/");
}
