// Asks a server about the witness of each rule for updates.
import { setTimeout as sleep } from "node:timers/promises";
import { groupOf } from "../../src/api/kind-name.js";
import { isRecord } from "../../src/base/json.js";
import { listAt, textAt, valueAt } from "../../src/base/path.js";
import { parsePath } from "../../src/facts/places.js";
import { type Answer, UPDATE_RULES } from "../../src/facts/updates/index.js";
import type { Witness } from "../../src/facts/updates/rule.js";
import { STANDING_RULES, type StandingRule } from "../../src/facts/updates/standing.js";
import { withValue } from "../agreement/values.js";
import type { ApiServer } from "../support/apiserver.js";
import { Slot } from "./cluster.js";
import type { Sample } from "./samples.js";

export interface Outcome {
  answer: Answer;
  /** The server's words for a refusal, or why it could not be asked. */
  why?: string | undefined;
}

/** As a JSON merge patch. */
export function merged(value: unknown, patch: unknown): unknown {
  if (!isRecord(patch)) return patch === null ? undefined : patch;
  return Object.entries(patch).reduce(
    (result, [key, inner]) => withValue(result, [key], merged(valueAt(result, [key]), inner)),
    isRecord(value) ? value : ({} as unknown),
  );
}

function withPatch(manifest: unknown, place: string, patch: unknown): unknown {
  if (patch === undefined) return manifest;
  const path = parsePath(place).map((step) => (step === "[]" ? 0 : step));
  return withValue(manifest, path, merged(valueAt(manifest, path), patch));
}

/** The two sides of a witness. */
export function sidesOf(sample: unknown, witness: Witness, rulePlace = ""): [before: unknown, after: unknown] {
  const place = witness.at ?? rulePlace;
  const before = withPatch(merged(sample, witness.given ?? {}), place, witness.from);
  return [before, withPatch(before, place, witness.to)];
}

export function findSample<T extends Pick<Sample, "manifest">>(
  samples: readonly T[],
  kind: string,
  witness: Witness,
): T | undefined {
  return samples.find(({ manifest }) => {
    const isNamed = witness.sample === undefined || textAt(manifest, "metadata", "name") === witness.sample;
    return `${groupOf(manifest)}/${manifest.kind}` === kind && isNamed;
  });
}

/** A CRD's names and scope are fixed only once it is established. */
export async function settle(slot: Slot, { resource }: Sample): Promise<void> {
  const isEstablished = (crd: unknown): boolean =>
    listAt(crd, "status", "conditions").some(
      (each) => textAt(each, "type") === "Established" && textAt(each, "status") === "True",
    );
  if (resource.kind !== "CustomResourceDefinition") return;
  for (let tries = 0; tries < 300 && !isEstablished((await slot.read()).object); tries++) await sleep(100);
}

/** A field that the release lacks, or drops for its gate, tells nothing about the rule. */
const LACKS_FIELD = /field not declared in schema/;

async function askAboutChange(slot: Slot, sample: Sample, witness: Witness, place: string): Promise<Outcome> {
  const [before, after] = sidesOf(sample.manifest, witness, place);
  // The new side must be sound by itself, or its refusal would prove nothing.
  const unfit = (await slot.apply(after, { isDryRun: true })).refusal;
  const isOfTheCluster = /not configured on this cluster/.test(unfit ?? "");
  const fault = (isOfTheCluster ? undefined : unfit) ?? (await slot.apply(before)).refusal;
  if (fault) return { answer: ".", why: LACKS_FIELD.test(fault) ? undefined : fault };
  await settle(slot, sample);
  if (witness.status) await slot.patch({ status: witness.status }, "/status");
  const { refusal } = await slot.apply(after, { isDryRun: true });
  return { answer: refusal ? "x" : "o", why: refusal };
}

async function askAboutOldValue(slot: Slot, sample: Sample, rule: StandingRule): Promise<Outcome> {
  const [sound, invalid] = sidesOf(sample.manifest, rule.witness);
  const stored = await slot.apply(sound);
  if (stored.refusal) return { answer: ".", why: stored.refusal };
  if (!rule.isCreateOnly) {
    const [, planted] = sidesOf(withValue(stored.object, ["metadata", "resourceVersion"], undefined), rule.witness);
    await slot.plant(planted);
  }
  const label = { metadata: { labels: { changed: "yes" } } };
  // A merge patch is retried on the stored object, should the server's cache not have seen it yet.
  const { refusal } = await slot.patch(rule.isCreateOnly ? (merged(invalid, label) as object) : label);
  return { answer: refusal ? "x" : "o", why: refusal };
}

/** By the rule's name. */
export async function askAboutRules(server: ApiServer, samples: readonly Sample[]): Promise<Map<string, Outcome>> {
  const outcomes = new Map<string, Outcome>();
  async function ask(
    name: string,
    kind: string,
    witness: Witness,
    how: (slot: Slot, sample: Sample) => Promise<Outcome>,
  ): Promise<void> {
    const sample = findSample(samples, kind, witness);
    const slot = sample && new Slot(server, sample.resource, sample.name);
    outcomes.set(name, sample && slot ? await how(slot, sample) : { answer: "." });
    await slot?.remove();
  }
  for (const [name, { kind, witness, at }] of Object.entries(UPDATE_RULES)) {
    if (witness) await ask(name, kind, witness, (slot, sample) => askAboutChange(slot, sample, witness, at[0] ?? ""));
  }
  for (const [name, rule] of Object.entries(STANDING_RULES)) {
    await ask(name, rule.kind, rule.witness, (slot, sample) => askAboutOldValue(slot, sample, rule));
  }
  return outcomes;
}
