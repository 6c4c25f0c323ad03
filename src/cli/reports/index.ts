import type { ReportFormat } from "./report.js";

const FORMATS = {
  text: async () => (await import("./text.js")).textReport,
  terminal: async () => (await import("./terminal.js")).terminalReport,
  json: async () => (await import("./json.js")).jsonReport,
  junit: async () => (await import("./junit.js")).junitReport,
  github: async () => (await import("./github.js")).githubReport,
  sarif: async () => (await import("./sarif.js")).sarifReport,
};

/** What `--format` takes. On a terminal, "text" is shown as "terminal". */
export type Format = Exclude<keyof typeof FORMATS, "terminal">;

export const loadFormat = (name: keyof typeof FORMATS): Promise<ReportFormat> => FORMATS[name]();
