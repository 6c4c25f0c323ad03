// Usage: npm run agreement -- [VERSION…] [--peers] [--seed N] [--edits N|all] [--kinds REGEX] [--default-gates]
//        [--false-rejects-only] [--missed]
// Compares each kube-apiserver, by default the newest measured one, with the schemas and validate. Exits with 1 on a
// false reject of theirs.
import { parseArgs } from "node:util";
import { SERVER_DATA } from "../src/facts/index.js";
import { compareBuiltins } from "./agreement/builtin.js";
import { peerCheckers } from "./agreement/checkers.js";
import { falseRejectsOf, formatReport, missesOf, VALIDATE } from "./agreement/report.js";
import { startApiServer } from "./support/apiserver.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    edits: { type: "string", default: "100" },
    kinds: { type: "string", default: "." },
    "default-gates": { type: "boolean" },
    peers: { type: "boolean" },
    "false-rejects-only": { type: "boolean" },
    missed: { type: "boolean" },
  },
});
const settings = {
  seed: Number(values.seed),
  edits: values.edits === "all" ? Number.POSITIVE_INFINITY : Number(values.edits),
  falseRejectsOnly: values["false-rejects-only"],
};

for (const version of positionals.length > 0 ? positionals : SERVER_DATA.measurements.servers.slice(-1)) {
  const server = await startApiServer(version, { gates: values["default-gates"] ? "default" : "all" });
  const checkers = values.peers ? await peerCheckers(server) : {};
  const report = await compareBuiltins(server, { ...settings, checkers }, new RegExp(values.kinds));
  await server.stop();

  const falseRejects = falseRejectsOf(report);
  console.log(`\n## kube-apiserver ${version}\n`);
  for (const line of report.refused) console.log(`sample refused | ${line}`);
  for (const line of values.missed ? missesOf(report, VALIDATE) : []) console.log(`missed | ${line.slice(0, 400)}`);
  for (const line of falseRejects) console.log(`FALSE REJECT | ${line.slice(0, 400)}`);
  console.log(formatReport(report));
  if (falseRejects.length > 0) process.exitCode = 1;
}
