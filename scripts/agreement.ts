// Usage: npm run agreement -- [VERSION…] [--gates all|default] [--peers] [--seed N] [--edits N|all] [--kinds REGEX]
//        [--false-rejects-only] [--missed] [--no-updates]
// Compares each kube-apiserver, by default the newest measured one, with the schemas and validate: once with every
// gate on, and once with default gates, which also judges Pod Security.
// Exits with 1 on a false reject of theirs.
import { parseArgs } from "node:util";
import { SERVER_DATA } from "../src/facts/index.js";
import { compareBuiltins } from "./agreement/builtin.js";
import { peerCheckers, siteOfServer } from "./agreement/checkers.js";
import { comparePodSecurity } from "./agreement/pod-security.js";
import {
  falseRejectsOf,
  formatReport,
  markdownTable,
  missesOf,
  percent,
  type Report,
  SCHEMAS,
  totalOf,
  VALIDATE,
} from "./agreement/report.js";
import { type ApiServer, startApiServer } from "./support/apiserver.js";
import { compareUpdates } from "./updates/agreement.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  allowNegative: true,
  options: {
    seed: { type: "string", default: "1" },
    edits: { type: "string", default: "100" },
    kinds: { type: "string", default: "." },
    gates: { type: "string" },
    peers: { type: "boolean" },
    updates: { type: "boolean", default: true },
    "false-rejects-only": { type: "boolean" },
    missed: { type: "boolean" },
  },
});
const settings = {
  seed: Number(values.seed),
  edits: values.edits === "all" ? Number.POSITIVE_INFINITY : Number(values.edits),
  falseRejectsOnly: values["false-rejects-only"],
};
const kinds = new RegExp(values.kinds);
const chosenGates = (["all", "default"] as const).filter((gates) => gates === (values.gates ?? gates));
if (chosenGates.length === 0) throw new Error("--gates must be all or default");

const RANDOM_PODS = 1500;

const summary: unknown[][] = [["server", "gates", "of", "accepted", "refused", "validate: false rejects, caught"]];

/** A false reject by one of `own` fails the run. */
function print({ version, gates }: ApiServer, what: string, report: Report, own: readonly string[]): void {
  const falseRejects = falseRejectsOf(report, own);
  console.log(`\n## kube-apiserver ${version}, ${gates} gates: ${what}\n`);
  for (const line of report.refused) console.log(`sample refused | ${line}`);
  for (const line of values.missed ? missesOf(report, VALIDATE) : []) console.log(`missed | ${line.slice(0, 400)}`);
  for (const line of falseRejects) console.log(`FALSE REJECT | ${line.slice(0, 400)}`);
  console.log(formatReport(report));
  if (falseRejects.length > 0) process.exitCode = 1;
  const { accepted, rejected, caught, falseRejects: count } = totalOf(report, VALIDATE);
  summary.push([version, gates, what, accepted, rejected, `${count}, ${percent(caught, rejected)}`]);
}

async function comparePods(server: ApiServer): Promise<void> {
  const site = await siteOfServer(server);
  const { accepted, refused, differences } = await comparePodSecurity(server, site, RANDOM_PODS, settings.seed);
  for (const line of differences) console.log(`POD SECURITY DIFFERS | ${line}`);
  if (differences.length > 0) process.exitCode = 1;
  summary.push([server.version, server.gates, "Pod Security", accepted, refused, `${differences.length} differ`]);
}

async function compareWith(server: ApiServer): Promise<void> {
  const isOpen = server.gates === "all";
  const checkers = values.peers && isOpen ? await peerCheckers(server) : {};
  // A schema checks a gated field as if its gate were on, where a stock server drops it unread.
  const own = isOpen ? [SCHEMAS, VALIDATE] : [VALIDATE];
  print(server, "creates", await compareBuiltins(server, { ...settings, checkers }, kinds), own);
  if (!isOpen && kinds.test("Pod")) await comparePods(server);
  if (!isOpen || !values.updates) return;
  const updates = await compareUpdates(server, { seed: settings.seed, edits: Math.ceil(settings.edits / 4), kinds });
  print(server, "updates", updates, [VALIDATE]);
  for (const line of updates.defaults) console.log(`default differs | ${line}`);
}

for (const version of positionals.length > 0 ? positionals : SERVER_DATA.measurements.servers.slice(-1)) {
  for (const gates of chosenGates) {
    const server = await startApiServer(version, { gates });
    await compareWith(server).finally(server.stop);
  }
}
console.log(`\n${markdownTable(summary)}`);
