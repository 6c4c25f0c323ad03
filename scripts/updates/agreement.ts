// Stores each sample in a server, and gives the same random changes of it to that server and to validate.
import pLimit from "p-limit";
import { kindKey } from "../../src/api/kind-name.js";
import { minorNumber } from "../../src/api/versions.js";
import { formatPath } from "../../src/base/path.js";
import type { CheckContext } from "../../src/check/context.js";
import { UPDATE_RULES } from "../../src/facts/updates/index.js";
import type { Schema } from "../../src/schema/types.js";
import { siteOfServer } from "../agreement/checkers.js";
import { seededRandom } from "../agreement/compare.js";
import { type Edit, editsOf } from "../agreement/edits.js";
import { judge, type Manifest } from "../agreement/judge.js";
import { type Case, type Report, VALIDATE } from "../agreement/report.js";
import { isSkippedByOldServers } from "../agreement/samples.js";
import { withValue } from "../agreement/values.js";
import { storedDifferences } from "../defaults/compare.js";
import type { ApiServer } from "../support/apiserver.js";
import { checkChange, releaseContext } from "./checker.js";
import { Slot } from "./cluster.js";
import { type Sample, updatableSamples } from "./samples.js";
import { findSample, settle, sidesOf } from "./witnesses.js";

export interface UpdateSettings {
  seed: number;
  /** Fields to change in each sample. Infinity changes them all. */
  edits: number;
  kinds?: RegExp;
  /** A site that has the server's release. Without it one is made. */
  site?: string;
}

export interface UpdateReport extends Report {
  /** Where `asStored` gives another object than the server holds. */
  defaults: string[];
}

/** What one run works with. */
interface Trial {
  server: ApiServer;
  context: CheckContext;
  random(): number;
  report: UpdateReport;
}

/** The share of the changes that are also made backwards, which takes a write each. */
const UNDONE = 0.2;

export async function compareUpdates(server: ApiServer, settings: UpdateSettings): Promise<UpdateReport> {
  const context = await releaseContext(settings.site ?? (await siteOfServer(server)), server.version);
  const report: UpdateReport = { cases: [], refused: [], defaults: [] };
  const trial = { server, context, random: seededRandom(settings.seed), report };
  const samples = (await updatableSamples(server)).filter(
    ({ resource }) => settings.kinds?.test(resource.kind) ?? true,
  );
  for (const sample of [...samples, ...specialStates(samples)]) await changeSample(trial, sample, settings.edits);
  return { ...report, defaults: [...new Set(report.defaults)] };
}

/** The samples as the rules' witnesses have them: frozen, suspended, gated. */
function specialStates(samples: readonly Sample[]): Sample[] {
  const states = Object.values(UPDATE_RULES).flatMap(({ kind, witness }) => {
    const sample = witness?.given && findSample(samples, kind, witness);
    if (!sample) return [];
    const [manifest] = sidesOf(sample.manifest, { given: witness.given, to: undefined });
    return [{ ...sample, manifest: manifest as Manifest }];
  });
  return [...new Map(states.map((state) => [JSON.stringify(state.manifest), state])).values()];
}

const edited = (manifest: unknown, { path, value }: Edit): unknown => withValue(manifest, path, value);

/** These would make it another object, or are the server's to write. */
const IS_IDENTITY = /^metadata$|^metadata\.(name|namespace|uid|resourceVersion)$|^status\b/;

/**
 * For each of some fields, one edit that a create would take: the others are the business of the other rows. Removing
 * a field counts apart from changing it.
 */
async function chosenEdits({ server, context, random }: Trial, { manifest }: Sample, wanted: number): Promise<Edit[]> {
  const served = context.steps[0]?.kinds.get(kindKey(manifest));
  const schema = (await served?.schema())?.matcher.root as Schema;
  const shuffled = editsOf(manifest, schema)
    .map((edit) => ({ edit, key: random() }))
    .sort((a, b) => a.key - b.key);
  const chosen = new Map<string, Edit>();
  for (const { edit } of shuffled) {
    const place = formatPath(edit.path);
    const key = `${place} ${["omitted", "null", "empty"].includes(edit.class)}`;
    const isSkipped =
      IS_IDENTITY.test(place) || isSkippedByOldServers(minorNumber(server.version), manifest.kind, place);
    if (chosen.size >= wanted || chosen.has(key) || isSkipped || edit.class === "wrong type") continue;
    const { findings } = await checkChange(context, undefined, edited(manifest, edit), { apply: {} });
    if (findings.length === 0) chosen.set(key, edit);
  }
  return [...chosen.values()];
}

async function changeSample(trial: Trial, sample: Sample, wanted: number): Promise<void> {
  const { resource, manifest } = sample;
  const slot = new Slot(trial.server, resource, sample.name);
  const edits = await chosenEdits(trial, sample, wanted);
  const describe = ({ path, value }: Edit): string =>
    `${kindKey(resource)} ${sample.name} ${formatPath(path)} = ${JSON.stringify(value)?.slice(0, 120)}`;

  const refusal = await store(trial, slot, sample, manifest);
  if (refusal) return void trial.report.refused.push(`${kindKey(resource)} | ${refusal}`);
  await pLimit(4).map(edits, (edit) => ask(trial, slot, [manifest, edited(manifest, edit)], describe(edit)));
  await slot.remove();

  for (const edit of edits.filter(() => trial.random() < UNDONE)) {
    const before = edited(manifest, edit);
    if (await store(trial, slot, sample, before)) continue;
    await ask(trial, slot, [before, manifest], `undoing ${describe(edit)}`);
    await slot.remove();
  }
}

/** Gives the server's reason, if it refuses. */
async function store(
  { server, report }: Trial,
  slot: Slot,
  sample: Sample,
  manifest: unknown,
): Promise<string | undefined> {
  const { refusal, object } = await slot.apply(manifest);
  if (refusal) return refusal;
  const lines = storedDifferences(manifest, object, minorNumber(server.version));
  report.defaults.push(...lines.map((line) => `${kindKey(sample.resource)} ${line}`));
  await settle(slot, sample);
  return undefined;
}

/** Refusals for what the cluster has or lacks, and not for the change. */
const OF_THE_CLUSTER = /forbidden: |failed to allocate|not configured (on|for)|valid range|already allocated/;

/** Leaves out what rests on the cluster, and what a create is refused for too. */
async function ask(
  { server, context, report }: Trial,
  slot: Slot,
  [before, after]: unknown[],
  what: string,
): Promise<void> {
  const { findings, warnings } = await checkChange(context, before, after);
  // A few odd objects make a server drop the connection.
  const reply = await slot.apply(after, { isDryRun: true }).catch(() => undefined);
  const restsOnState = findings.length === 0 && warnings.some(({ code }) => code === "risky-change");
  if (!reply || restsOnState || OF_THE_CLUSTER.test(reply.refusal ?? "")) return;
  if (reply.refusal && (await judge(server, slot.resource, after)).verdict === "reject") return;
  const [finding] = findings;
  const faults: Case["faults"] = { [VALIDATE]: finding && `${finding.path}: ${finding.message}` };
  report.cases.push({ class: "update", what: `update | ${what}`, refusal: reply.refusal, faults });
}
