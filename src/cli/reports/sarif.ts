import { isAbsolute, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { isUrl } from "../../base/urls.js";
import type { Finding } from "../../check/results.js";
import { buildInfo } from "../../io/package-info.js";
import type { Position } from "../../yaml/documents.js";
import { jsonLines, levelOf, type ReportFormat, remarksOn, sentenceOf } from "./report.js";

const LEVELS = { error: "error", warning: "warning", notice: "note" } as const;

/** SARIF 2.1.0, which code scanning reads. */
export const sarifReport: ReportFormat = (releases) => {
  const findings: Finding[] = [];
  const errors: string[] = [];
  return {
    add(result) {
      if (result.type === "unreadable") errors.push(result.message);
      for (const finding of remarksOn(result)) findings.push(finding);
      return [];
    },
    end() {
      const rules = [...new Map(findings.map((finding) => [finding.code, ruleOf(finding)])).values()];
      const notifications = errors.map((text) => ({ level: "error", message: { text } }));
      const run = {
        tool: { driver: { name: "kubeschemas", version: buildInfo.version, rules } },
        invocations: [{ executionSuccessful: errors.length === 0, toolExecutionNotifications: notifications }],
        columnKind: "utf16CodeUnits",
        results: findings.map((finding) => resultOf(finding, releases)),
      };
      return jsonLines({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] });
    },
  };
};

function ruleOf(finding: Finding): object {
  return {
    id: finding.code,
    shortDescription: { text: `Kubernetes manifest: ${finding.code.replaceAll("-", " ")}` },
    defaultConfiguration: { level: LEVELS[levelOf(finding)] },
  };
}

function resultOf(finding: Finding, releases: readonly string[]): object {
  return {
    ruleId: finding.code,
    level: LEVELS[levelOf(finding)],
    message: { text: sentenceOf(finding, releases) },
    locations: [locationOf(finding)],
    relatedLocations: finding.related?.map((place, id) => ({ id, ...locationOf(place) })),
  };
}

function locationOf({ file, line, column }: Position & { file: string }): object {
  return {
    physicalLocation: { artifactLocation: { uri: uriOf(file) }, region: { startLine: line, startColumn: column } },
  };
}

/** Code scanning finds a file by its path from the checkout, which is the working folder. */
function uriOf(file: string): string {
  if (isUrl(file)) return new URL(file).href;
  const path = relative("", file);
  const isOutside = isAbsolute(path) || path.startsWith(`..${sep}`);
  return isOutside ? pathToFileURL(file).href : path.split(sep).map(encodeURIComponent).join("/");
}
