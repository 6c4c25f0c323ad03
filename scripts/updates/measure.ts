// The part of `npm run measure` that asks a server about its defaults and its rules for updates.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { minorNumber } from "../../src/api/versions.js";
import { type Gates, UPDATE_RULES, type UpdateVerification } from "../../src/facts/updates/index.js";
import { STANDING_RULES } from "../../src/facts/updates/standing.js";
import { probeTypes } from "../defaults/probe.js";
import { recordTypes } from "../defaults/record.js";
import type { ApiServer } from "../support/apiserver.js";
import { updatableSamples } from "./samples.js";
import { askAboutRules, type Outcome } from "./witnesses.js";

type Outcomes = Partial<Record<Gates, ReadonlyMap<string, Outcome>>>;

/** Replaces the answers of `minor` under the gates that `outcomes` has, or with none forgets the minor. */
export function withAnswers(known: UpdateVerification, minor: number, outcomes?: Outcomes): UpdateVerification {
  const minors = [...known.minors.filter((each) => each !== minor), ...(outcomes ? [minor] : [])].sort((a, b) => a - b);
  const answers = (name: string, gates: Gates): string => {
    const earlier = (each: number): string => known.rules[name]?.[gates][known.minors.indexOf(each)] ?? ".";
    return minors.map((each) => (each === minor && outcomes?.[gates]?.get(name)?.answer) || earlier(each)).join("");
  };
  const witnessed = Object.entries({ ...UPDATE_RULES, ...STANDING_RULES }).filter(([, { witness }]) => witness);
  const rules = witnessed.map(([name]) => [name, { default: answers(name, "default"), all: answers(name, "all") }]);
  return { formatVersion: 1, minors, rules: Object.fromEntries(rules) };
}

/** One rule a line. Gives a line for each rule whose answers changed. */
function recordAnswers(src: string, minor: number, outcomes?: Outcomes): string[] {
  const file = join(src, "facts/updates/verified.json");
  const known: UpdateVerification = JSON.parse(readFileSync(file, "utf8"));
  const { minors, rules } = withAnswers(known, minor, outcomes);
  const lines = Object.entries(rules).map(([name, answers]) => `\n    "${name}": ${JSON.stringify(answers)}`);
  writeFileSync(
    file,
    `{\n  "formatVersion": 1,\n  "minors": ${JSON.stringify(minors)},\n  "rules": {${lines}\n  }\n}\n`,
  );

  const position = minors.indexOf(minor);
  return Object.entries(outcomes ?? {}).flatMap(([gates, byRule]) =>
    [...byRule].flatMap(([name, { answer, why }]) => {
      const earlier = rules[name]?.[gates as Gates][position - 1] ?? answer;
      const words = { x: "refused", o: "accepted", ".": "not asked" }[answer];
      const isNews = answer === "." ? why !== undefined : earlier !== "." && earlier !== answer;
      return isNews ? [`update rule ${name}, ${gates} gates: ${words}${why ? ` (${why.slice(0, 200)})` : ""}`] : [];
    }),
  );
}

/** `servers` are of one release. Gives a line for each rule that it answers otherwise than the minor before. */
export async function measureUpdates(servers: Partial<Record<Gates, ApiServer>>, src: string): Promise<string[]> {
  const outcomes: Outcomes = {};
  let minor = Number.NaN;
  for (const [gates, server] of Object.entries(servers)) {
    minor = minorNumber(server.version);
    outcomes[gates as Gates] = await askAboutRules(server, await updatableSamples(server));
  }
  if (servers.all) recordTypes(src, minor, await probeTypes(servers.all));
  return recordAnswers(src, minor, outcomes);
}

export function forgetUpdates(src: string, minor: number): void {
  recordTypes(src, minor);
  recordAnswers(src, minor);
}
