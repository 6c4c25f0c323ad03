// Gives the same edited manifests to a server, to the schemas and to other checkers.
import { Ajv } from "ajv";
import pLimit from "p-limit";
import type { Schema } from "../../src/schema/types.js";
import { type Edit, editsOf } from "./edits.js";
import { type Caller, judge, judgeRealCreate, type Resource, type Verdict } from "./judge.js";
import { type Case, type Report, SCHEMAS, VALIDATE } from "./report.js";
import { pathText, withValue } from "./values.js";

/** A manifest to edit, where to send it, and the strict schema file to check it with. */
export interface Subject {
  resource: Resource;
  manifest: unknown;
  schema: Schema;
}

/** For each manifest, its first fault, or undefined if it passes. */
export type Checker = (manifests: readonly unknown[]) => Promise<(string | undefined)[]>;

export interface Settings {
  seed: number;
  /** Edits for each subject. Infinity tries them all. */
  edits: number;
  /** Ask the server only about what a checker rejects: a quicker search for false rejects, with no catch rate. */
  falseRejectsOnly?: boolean;
  /** Edits on which the schemas differ from the server on purpose. */
  skip?: (subject: Subject, edit: Edit) => boolean;
  /** Those to ask besides the schemas, by name. */
  checkers?: Record<string, Checker>;
}

const IN_FLIGHT = 4;

export async function compare(server: Caller, subjects: readonly Subject[], settings: Settings): Promise<Report> {
  const report: Report = { cases: [], refused: [] };
  const random = seededRandom(settings.seed);
  // Ajv keeps what it has compiled, so subjects of one kind share the work.
  const ajv = new Ajv({
    strict: false,
    logger: false,
    validateSchema: false,
    inlineRefs: false,
    code: { optimize: false },
  });

  for (const subject of subjects) {
    const { resource, manifest, schema } = subject;
    const unchanged: Edit = { class: "unchanged", path: [], value: manifest };
    const { verdict, causes } = await judge(server, resource, manifest);
    if (verdict !== "accept") report.refused.push(`${describeEdit(resource, unchanged)} | ${causes[0]}`);

    const possible = verdict === "accept" ? editsOf(manifest, schema) : [];
    const allowed = possible.filter((edit) => !settings.skip?.(subject, edit));
    const edits = [unchanged, ...pick(allowed, settings.edits, random)];
    const checkers = { [SCHEMAS]: ajvChecker(ajv, schema), ...settings.checkers };
    report.cases.push(...(await judgeEdits(server, subject, edits, { ...settings, checkers })));
  }
  return report;
}

/** Leaves out the edits whose verdict depends on the cluster's state. */
export async function judgeEdits(
  server: Caller,
  { resource, manifest }: Subject,
  edits: readonly Edit[],
  { checkers = {}, falseRejectsOnly }: Pick<Settings, "checkers" | "falseRejectsOnly">,
): Promise<Case[]> {
  const manifests = edits.map(({ path, value }) => JSON.parse(JSON.stringify(withValue(manifest, path, value))));
  const answers: [name: string, faults: (string | undefined)[]][] = [];
  for (const [name, check] of Object.entries(checkers)) answers.push([name, await check(manifests)]);

  const cases = await pLimit(IN_FLIGHT).map(edits, async (edit, position): Promise<Case[]> => {
    const faults = Object.fromEntries(answers.map(([name, each]) => [name, each[position]]));
    if (falseRejectsOnly && Object.values(faults).every((fault) => fault === undefined)) return [];
    const isDisputed = faults[VALIDATE] !== undefined;
    const { verdict, causes } = await judgeWhole(server, resource, manifests[position], isDisputed);
    if (verdict === "unknown") return [];
    return [{ class: edit.class, what: describeEdit(resource, edit), refusal: causes[0], faults }];
  });
  return cases.flat();
}

/** A dry run allocates no node port, so a real create settles a dispute over a Service. */
async function judgeWhole(
  server: Caller,
  resource: Resource,
  manifest: unknown,
  isDisputed: boolean,
): Promise<Verdict> {
  const dry = await judge(server, resource, manifest);
  if (dry.verdict !== "accept" || !isDisputed || resource.kind !== "Service") return dry;
  const real = await judgeRealCreate(server, resource, manifest);
  return real.verdict === "reject" ? real : dry;
}

function ajvChecker(ajv: Ajv, schema: Schema): Checker {
  const validate = ajv.compile(schema);
  return async (manifests) =>
    manifests.map((manifest) => (validate(manifest) ? undefined : ajv.errorsText(validate.errors, { dataVar: "" })));
}

function describeEdit({ apiVersion, kind }: Resource, { class: name, path, value }: Edit): string {
  const change = path.length > 0 ? ` ${pathText(path)} = ${JSON.stringify(value)?.slice(0, 120)}` : "";
  return `${name} | ${apiVersion} ${kind}${change}`;
}

/** Takes from each class in turn, so that the classes with many spellings do not crowd out the others. */
export function pick(edits: readonly Edit[], wanted: number, random: () => number): Edit[] {
  const seen = new Map<string, number>();
  const shuffled = edits.map((edit) => ({ edit, key: random() })).sort((a, b) => a.key - b.key);
  const ranked = shuffled.map(({ edit }) => ({
    edit,
    turn: seen.set(edit.class, (seen.get(edit.class) ?? 0) + 1).get(edit.class) ?? 0,
  }));
  return ranked
    .sort((a, b) => a.turn - b.turn)
    .slice(0, wanted)
    .map(({ edit }) => edit);
}

/** Numbers from 0 up to 1, by a linear congruential generator. */
export function seededRandom(seed: number): () => number {
  let state = seed >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
