// Says in Markdown what a minor's server does that the one before did not.
import { plural } from "../../src/base/text.js";
import type { MeasuredGates, Switched } from "../../src/facts/gates/data.js";
import type { ServerData } from "../../src/facts/index.js";
import { probedMinors, seenIn } from "../../src/facts/measurements.js";
import { ENFORCED, type Outcome, outcomeOf, REFUTED, UNWITNESSED } from "../../src/facts/verification.js";

const SECTIONS = [
  ["enforcedEnums", "Enums"],
  ["mayBeOmitted", "Required fields that may be omitted"],
  ["mayNotBeEmpty", "Required fields that may not be empty"],
] as const;

const CHANGES: [title: string, from: Outcome[], to: Outcome][] = [
  ["Rules that it no longer enforces", [ENFORCED], REFUTED],
  ["Rules that have lost their witness, and so do not hold", [ENFORCED], UNWITNESSED],
  ["Rules that it newly enforces", [REFUTED, UNWITNESSED], ENFORCED],
];

const listed = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? ["", `### ${title}`, "", ...lines.map((line) => `- ${line}`)] : [];

export function describeChanges({ measurements, verification }: ServerData, minor: number): string {
  const before = probedMinors(measurements).findLast((each) => each < minor);
  const rulesWith = (outcome: Outcome): string[] =>
    Object.keys(verification.rules).filter((id) => outcomeOf(verification, id, minor) === outcome);
  const head = `## Kubernetes 1.${minor}\n\nIts server enforces ${plural(rulesWith(ENFORCED).length, "written rule")}, and refutes ${rulesWith(REFUTED).length}.`;
  if (before === undefined) return head;

  const rules = CHANGES.flatMap(([title, from, to]) => {
    const changed = rulesWith(to).filter((id) => from.includes(outcomeOf(verification, id, before)));
    return listed(
      title,
      changed.map((id) => `\`${id}\``),
    );
  });
  const sections = SECTIONS.flatMap(([section, title]) =>
    listed(title, differences(seenIn(measurements[section], before), seenIn(measurements[section], minor))),
  );
  return [`${head} Since 1.${before}:`, ...rules, ...sections].join("\n");
}

/** What the minor's stock server has newly on, and newly off. */
export function describeGates({ minors, kinds, fields }: MeasuredGates, minor: number): string {
  const before = minors.findLast((each) => each < minor) ?? 0;
  const named = (test: (switched: Switched) => boolean): string[] => [
    ...kinds.filter(test).map(({ kind }) => `\`${kind}\``),
    ...new Set(fields.filter(test).map(({ field, effect }) => `\`${field}\`, ${effect}`)),
  ];
  const offNow = named(({ off }) => off.includes(minor));
  return [
    `With default gates, 1.${minor} has ${offNow.length} kinds and fields off.`,
    ...listed(
      "Newly on by default",
      named(({ on, off }) => off.includes(before) && on.includes(minor)),
    ),
    ...listed(
      "Newly off by default",
      named(({ off }) => off.includes(minor) && !off.includes(before)),
    ),
  ].join("\n");
}

function differences(before: Map<string, string[]>, after: Map<string, string[]>): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].sort().flatMap((place) => {
    const [old, now] = [before.get(place), after.get(place)];
    if (!old || !now) return `\`${place}\` is ${now ? "new" : "gone"}`;
    const gained = now.filter((value) => !old.includes(value)).map((value) => `gains \`${JSON.stringify(value)}\``);
    const lost = old.filter((value) => !now.includes(value)).map((value) => `loses \`${JSON.stringify(value)}\``);
    return gained.length + lost.length > 0 ? `\`${place}\` ${[...gained, ...lost].join(", ")}` : [];
  });
}
