import { githubReport } from "./github.js";
import { jsonReport } from "./json.js";
import { junitReport } from "./junit.js";
import { textReport } from "./text.js";

export const REPORTS = { text: textReport, json: jsonReport, junit: junitReport, github: githubReport };
