// Holds the differences between two stored objects against the rules for their kind.
import { type FieldPath, valueAt } from "../../base/path.js";
import { plural } from "../../base/text.js";
import { Field } from "../../facts/field.js";
import { parsePath } from "../../facts/places.js";
import type { UpdateRule } from "../../facts/updates/rule.js";
import { identityOf } from "../../schema/values.js";
import type { Problem } from "../problem.js";
import type { Subject } from "../subject.js";
import { asClause, describeChange, MAKE_ANEW, outermost } from "./wording.js";

/** A built-in object as the server holds it before an update, and would after. */
export interface Change {
  from: unknown;
  to: unknown;
  /** Where they differ. */
  paths: readonly FieldPath[];
}

function fieldAt(root: unknown, path: FieldPath): Field {
  return path.reduce<Field>((parent, key) => new Field(valueAt(parent.value, [key]), parent, key), new Field(root));
}

function covers(rule: UpdateRule, path: FieldPath, { from, to }: Change): boolean {
  return rule.at.map(parsePath).some((steps) => {
    const place = path.slice(0, steps.length);
    const fits = steps.every((step, depth) => (step === "[]" ? typeof path[depth] === "number" : step === path[depth]));
    return fits && (rule.when?.(fieldAt(from, place), fieldAt(to, place)) ?? true);
  });
}

/** One problem for each rule that is broken, at the first value that breaks it. */
export function brokenRules(change: Change, rules: readonly UpdateRule[], subject: Subject): Problem[] {
  const decidedBy = change.paths.map((path) => rules.find((rule) => !rule.isAboutEmpty && covers(rule, path, change)));
  return rules.flatMap((rule) => {
    if (rule.isAboutEmpty) return emptyValues(rule, change, subject);
    const paths = change.paths.filter((_, position) => decidedBy[position] === rule);
    return rule.verdict === "allowed" || paths.length === 0 ? [] : [problemOf(rule, paths, change, subject)];
  });
}

/** A Secret's value may be written in `stringData`. */
function asWritten(path: FieldPath, manifest: unknown): FieldPath {
  const plain = ["stringData", ...path.slice(1)];
  return path[0] === "data" && valueAt(manifest, plain) !== undefined ? plain : path;
}

function problemOf(rule: UpdateRule, paths: readonly FieldPath[], { from, to }: Change, subject: Subject): Problem {
  const { previous, value } = subject;
  const places = [...new Map(paths.map((each) => outermost(each, from, to)).map((each) => [`${each}`, each])).values()];
  // What the author wrote is told before a default that follows from it.
  const isWritten = (place: FieldPath): boolean => [previous, value].some((side) => valueAt(side, place) !== undefined);
  const written = places.filter(isWritten);
  const [path = []] = [...written, ...places];
  const shown = (manifest: unknown, stored: unknown): unknown => {
    const held = valueAt(stored, path);
    return held === undefined ? undefined : (valueAt(manifest, path) ?? held);
  };
  const what = describeChange(path, shown(previous, from), shown(value, to), subject);
  const others = written.length > 1 ? ` (with ${plural(written.length - 1, "other change")})` : "";
  return breach(rule, asWritten(path, value), `${what}${others}`);
}

function emptyValues(rule: UpdateRule, change: Change, { value, apply }: Subject): Problem[] {
  const isEmpty = (path: FieldPath): boolean =>
    ["{}", '""'].includes(identityOf(valueAt(value, path))) &&
    [change.from, change.to].every((side) => valueAt(side, path) === undefined);
  const paths = apply?.way === "server" ? rule.at.map(parsePath) : [];
  return paths
    .filter((path) => isEmpty(path) && covers(rule, path, change))
    .map((path) => breach(rule, path, "is empty"));
}

function breach({ verdict, summary, remedy }: UpdateRule, path: FieldPath, what: string): Problem {
  const isRefused = verdict === "refused";
  const wayOut = remedy ?? (isRefused ? MAKE_ANEW : `otherwise ${MAKE_ANEW}`);
  return {
    path,
    code: isRefused ? "immutable-field" : "risky-change",
    message: `${what}, but ${asClause(summary)}; ${wayOut}`,
  };
}
