// Refreshes what servers have shown, in the JSON files of src, and says what changed. docs/measuring.md has the method.
//   npm run measure -- 1.38.0           takes in one release
//   npm run measure -- --new-minors     takes in each minor that is newer than the data; --remote names the repository
//   npm run measure                     measures every known server again, newest first
//   npm run measure -- --new-rules      asks them only about rules that they have not been asked about
//   npm run measure -- --rules REGEX    or about the rules at some places; --why shows each one's witness
//   npm run measure -- --gates          asks only what is off by default; it goes with the two above
//   npm run measure -- --no-gates       starts no stock server, and so leaves out the rules for updates too
//   npm run measure -- --proxy URL      a server that is running already, behind `kubectl proxy`
//   npm run measure -- v1.35.0.json     only the enums, from a saved /openapi/v2 named for its release
//   npm run measure -- --forget 1.38    removes a minor
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { minorNumber, newestPatches } from "../src/api/versions.js";
import { describeError } from "../src/base/errors.js";
import { convertBuiltins } from "../src/convert/builtin/convert.js";
import { readSpec } from "../src/convert/openapi/spec.js";
import type { ServerData } from "../src/facts/index.js";
import { outcomeOf, UNASKED } from "../src/facts/verification.js";
import { readLocalDocument } from "../src/io/local-file.js";
import { packageFile } from "../src/io/package-info.js";
import { listGitTags } from "../src/sources/git-tags.js";
import { GITHUB_REMOTE } from "../src/sources/github.js";
import type { Caller } from "./agreement/judge.js";
import { describeChanges, describeGates } from "./measure/changes.js";
import { declaredEnumsOf } from "./measure/documents.js";
import { measureGates } from "./measure/gates/measure.js";
import { readGates, withRelease, writeGates } from "./measure/gates/record.js";
import { deprecationsOf, recordDeprecations } from "./measure/lifecycle.js";
import { measure } from "./measure/measure.js";
import { readData, withFindings, withoutMinor, writeData } from "./measure/record.js";
import { type ApiServer, callerAt, startApiServer } from "./support/apiserver.js";
import { forgetUpdates, measureUpdates } from "./updates/measure.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  allowNegative: true,
  options: {
    proxy: { type: "string" },
    forget: { type: "string" },
    rules: { type: "string" },
    "new-rules": { type: "boolean" },
    "new-minors": { type: "boolean" },
    remote: { type: "string", default: GITHUB_REMOTE },
    gates: { type: "boolean" },
    why: { type: "boolean" },
    data: { type: "string", default: packageFile("src") },
  },
});

function update(change: (data: ServerData) => ServerData): ServerData {
  const data = change(readData(values.data));
  writeData(values.data, data);
  return data;
}

function minorOf(name: string): number {
  if (!/^v?1\.\d+(\.|$)/.test(name)) throw new Error(`${name} does not name a release, as 1.38.0 does`);
  return minorNumber(name);
}

function wantedRules({ verification }: ServerData): ((id: string) => boolean) | undefined {
  if (values.rules !== undefined) return (id) => new RegExp(values.rules ?? "").test(id);
  if (!values["new-rules"]) return undefined;
  return (id) => verification.minors.some((minor) => outcomeOf(verification, id, minor) === UNASKED);
}

const only = wantedRules(readData(values.data));

const isWhole = !only && !values.gates;

async function takeIn(server: Caller): Promise<void> {
  const { version, findings, addTo } = await measure(server, readData(values.data), only);
  if (!only) recordDeprecations(values.data, minorOf(version), await deprecationsOf(server));
  console.log(`${describeChanges(update(addTo), minorOf(version))}\n`);
  for (const [id, { outcome, manifest, answer }] of values.why ? findings : []) {
    console.error(outcome, id, manifest === undefined ? (answer ?? "not in this release") : JSON.stringify(manifest));
  }
}

/** Compares `open`, which has every gate on, with a stock server of its release. */
async function takeInGates(open: ApiServer, stock: ApiServer): Promise<void> {
  const [minor, data] = [minorOf(open.version), readData(values.data)];
  const release = await measureGates({ stock, open }, minor, data);
  const gates = withRelease(readGates(values.data), data.measurements, minor, release);
  writeGates(values.data, gates);
  console.log(`${describeGates(gates, minor)}\n`);
  if (values.why) console.error(`No valid manifest was found for: ${release.unreached.join(", ")}`);
}

async function takeInRelease(version: string): Promise<void> {
  const open = await startApiServer(version);
  let stock: ApiServer | undefined;
  try {
    if (isWhole || only) await takeIn(open);
    if (!(values.gates ?? isWhole)) return;
    stock = await startApiServer(version, { gates: "default" });
    await takeInGates(open, stock);
    // This comes last, as it leaves objects in both servers.
    for (const line of isWhole ? await measureUpdates({ all: open, default: stock }, values.data) : [])
      console.log(line);
  } finally {
    await Promise.all([open.stop(), stock?.stop()]);
  }
}

async function chosenServers(): Promise<string[]> {
  const { servers } = readData(values.data).measurements;
  if (values["new-minors"]) {
    const newest = minorNumber(servers.at(-1) ?? "1.0");
    return newestPatches(await listGitTags(values.remote)).filter((tag) => minorNumber(tag) > newest);
  }
  return positionals.length > 0 || values.forget || values.proxy ? positionals : servers.toReversed();
}

async function main(): Promise<void> {
  const { forget, proxy } = values;
  if (forget) {
    const { measurements } = update((data) => withoutMinor(data, minorOf(forget)));
    writeGates(values.data, withRelease(readGates(values.data), measurements, minorOf(forget)));
    recordDeprecations(values.data, minorOf(forget));
    forgetUpdates(values.data, minorOf(forget));
  }
  if (proxy) await takeIn(callerAt(proxy));
  for (const what of await chosenServers()) {
    const minor = minorOf(basename(what));
    if (what.endsWith(".json")) {
      const declaredEnums = declaredEnumsOf(convertBuiltins(readSpec([readLocalDocument(what)])).declared);
      update((data) => withFindings(data, minor, { declaredEnums }));
      continue;
    }
    await takeInRelease(what.replace(/^v/, ""));
  }
}

await main().catch((error) => {
  console.error(process.env.KUBESCHEMAS_DEBUG ? error : describeError(error));
  process.exitCode = 1;
});
