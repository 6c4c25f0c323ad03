// Gives the same edited manifests to a server and to the schemas, and counts where they agree.
import { Ajv } from "ajv";
import pLimit from "p-limit";
import type { Schema } from "../../src/model/types.js";
import { type Edit, editsOf } from "./edits.js";
import { type Caller, judge, type Resource } from "./judge.js";
import { pathText, withValue } from "./values.js";

/** A manifest to edit, where to send it, and the strict schema file to check it with. */
export interface Subject {
  resource: Resource;
  manifest: unknown;
  schema: Schema;
}

export interface Settings {
  seed: number;
  /** Edits for each subject. Infinity tries them all. */
  edits: number;
  /** Ask the server only about what the schema rejects: a quicker search for false rejects, with no catch rate. */
  falseRejectsOnly?: boolean;
  /** Edits on which the schemas differ from the server on purpose. */
  skip?: (subject: Subject, edit: Edit) => boolean;
}

export interface Tally {
  accepted: number;
  falseRejects: number;
  rejected: number;
  caught: number;
}

export interface Report {
  classes: Map<string, Tally>;
  falseRejects: string[];
  missed: string[];
  /** Subjects that the server refuses as they are, so that no edit of them could show a false reject. */
  refused: string[];
}

const UNCHANGED = "unchanged";

export async function compare(server: Caller, subjects: readonly Subject[], settings: Settings): Promise<Report> {
  const report: Report = { classes: new Map(), falseRejects: [], missed: [], refused: [] };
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
    const validate = ajv.compile(schema);
    const ask = async (edit: Edit): Promise<boolean> => {
      const edited = JSON.parse(JSON.stringify(withValue(manifest, edit.path, edit.value)));
      const [fault] = validate(edited) ? [] : (validate.errors ?? []);
      if (!fault && settings.falseRejectsOnly && edit.class !== UNCHANGED) return true;
      const { verdict, causes } = await judge(server, resource, edited);
      const change =
        edit.class === UNCHANGED ? "" : ` ${pathText(edit.path)} = ${JSON.stringify(edit.value)?.slice(0, 120)}`;
      const what = `${edit.class} | ${resource.apiVersion} ${resource.kind}${change}`;
      if (verdict === "accept" && fault) report.falseRejects.push(`${what} | ${fault.instancePath} ${fault.message}`);
      if (verdict === "reject" && !fault) report.missed.push(`${what} | ${causes[0]}`);
      if (verdict !== "accept" && edit.class === UNCHANGED) report.refused.push(`${what} | ${causes[0]}`);
      if (verdict !== "unknown") count(report, edit.class, verdict === "accept", fault !== undefined);
      return verdict === "accept";
    };
    if (!(await ask({ class: UNCHANGED, path: [], value: manifest }))) continue;
    const edits = editsOf(manifest, schema).filter((edit) => !settings.skip?.(subject, edit));
    await pLimit(4).map(pick(edits, settings.edits, random), ask);
  }
  return report;
}

function count(report: Report, name: string, serverAccepts: boolean, schemaRejects: boolean): void {
  const tally = report.classes.get(name) ?? { accepted: 0, falseRejects: 0, rejected: 0, caught: 0 };
  report.classes.set(name, tally);
  tally[serverAccepts ? "accepted" : "rejected"]++;
  if (schemaRejects) tally[serverAccepts ? "falseRejects" : "caught"]++;
}

/** Takes from each class in turn, so that the classes with many spellings do not crowd out the others. */
function pick(edits: readonly Edit[], wanted: number, random: () => number): Edit[] {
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

export function totalOf({ classes }: Report): Tally {
  const sum = (member: keyof Tally): number => [...classes.values()].reduce((total, tally) => total + tally[member], 0);
  return {
    accepted: sum("accepted"),
    falseRejects: sum("falseRejects"),
    rejected: sum("rejected"),
    caught: sum("caught"),
  };
}

/** A Markdown table, by class. */
export function formatReport(report: Report): string {
  const rows = [...[...report.classes].sort(), ["all", totalOf(report)] as const].map(
    ([name, { accepted, falseRejects, rejected, caught }]) => {
      const share = rejected > 0 ? ` (${((100 * caught) / rejected).toFixed(1)}%)` : "";
      return `| ${name} | ${falseRejects}/${accepted} | ${caught}/${rejected}${share} |`;
    },
  );
  return ["| class | false rejects | rejections caught |", "| --- | --- | --- |", ...rows].join("\n");
}
