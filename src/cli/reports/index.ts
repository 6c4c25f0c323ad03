import type { ReportFormat } from "./report.js";

const LOADERS = {
  text: async () => (await import("./text.js")).textReport,
  json: async () => (await import("./json.js")).jsonReport,
  junit: async () => (await import("./junit.js")).junitReport,
  github: async () => (await import("./github.js")).githubReport,
  sarif: async () => (await import("./sarif.js")).sarifReport,
  markdown: async () => (await import("./markdown.js")).markdownReport,
};

/** What `--format` takes. */
export type Format = keyof typeof LOADERS;

export const FORMATS = Object.keys(LOADERS) as Format[];

/** On a terminal, "text" is shown as "terminal". */
export const loadFormat = async (name: Format | "terminal"): Promise<ReportFormat> =>
  name === "terminal" ? (await import("./terminal.js")).terminalReport : LOADERS[name]();
