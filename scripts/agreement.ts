// Usage: npm run agreement -- [VERSION…] [--seed N] [--edits N|all] [--kinds REGEX] [--false-rejects-only] [--missed]
// Starts each kube-apiserver in turn, compares it with the schemas, and exits with 1 on a false reject.
import { parseArgs } from "node:util";
import { compareBuiltins } from "./agreement/builtin.js";
import { formatReport } from "./agreement/compare.js";
import { startApiServer } from "./support/apiserver.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    edits: { type: "string", default: "100" },
    kinds: { type: "string", default: "." },
    "false-rejects-only": { type: "boolean" },
    missed: { type: "boolean" },
  },
});
const settings = {
  seed: Number(values.seed),
  edits: values.edits === "all" ? Number.POSITIVE_INFINITY : Number(values.edits),
  falseRejectsOnly: values["false-rejects-only"],
};

for (const version of positionals.length > 0 ? positionals : ["1.33.4"]) {
  const server = await startApiServer(version);
  const report = await compareBuiltins(server, settings, new RegExp(values.kinds)).finally(server.stop);
  console.log(`\n## kube-apiserver ${version}\n`);
  for (const line of report.refused) console.log(`sample refused | ${line}`);
  for (const line of values.missed ? report.missed : []) console.log(`missed | ${line.slice(0, 400)}`);
  for (const line of report.falseRejects) console.log(`FALSE REJECT | ${line.slice(0, 400)}`);
  console.log(formatReport(report));
  if (report.falseRejects.length > 0) process.exitCode = 1;
}
