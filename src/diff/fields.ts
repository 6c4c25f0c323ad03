import { type KindName, kindKey } from "../api/kind-name.js";
import { Field, valuesOf } from "../explain/field.js";
import type { PatternCompiler } from "../schema/matcher.js";
import { type Definitions, type Outline, type RenderedSchema, type Schema, typeName } from "../schema/types.js";
import { resolve } from "../schema/walk.js";
import type { Edit, FieldChange } from "./changes.js";
import { confirmed, type Sides } from "./published.js";
import { compareRules } from "./rules.js";
import { compareEnums, compareTypes, keepsUnknownFields, typeLabel } from "./values.js";

/**
 * One object type as it was and as it is. Types are paired by the field that holds them, never by name,
 * so a renamed type is no change.
 */
interface Pair {
  before: Schema;
  after: Schema;
  /** Absent for a type that is written in place, as all are in a CRD. */
  name: string | undefined;
  edits: [step: Descent, edit: Edit][];
  children: [step: Descent, pair: Pair][];
}

/** The way from an object to one of its fields, or further to that field's items or values. */
interface Descent {
  /** Absent for a kind itself. */
  name?: string;
  /** Such as ".ports[]". */
  text: string;
}

/** A way from a kind to a pair of types, and what the two published schemas have there. */
interface Route {
  pair: Pair;
  sides: Sides;
  path: string;
  /** The path from the nearest named type. */
  label: string;
}

/** A collection's types as its source declares them, and as its strict schemas have them. */
export interface Types {
  outline: Outline;
  published: RenderedSchema;
}

/** The changes in the fields of `kinds`, each told once however many of them share it. */
export function compareFields(
  before: Types,
  after: Types,
  kinds: readonly KindName[],
  areCrds: boolean,
  patterns?: PatternCompiler,
): FieldChange[] {
  const pairs = new Pairs(definitionsOf(before.outline), definitionsOf(after.outline), areCrds);
  const [older, newer] = [rootsOf(before.outline), rootsOf(after.outline)];
  const changes = new Map<string, FieldChange>();
  for (const { apiVersion, kind } of kinds) {
    const [was, is] = [older, newer].map((roots) => roots.get(kindKey({ apiVersion, kind })));
    if (!was || !is) continue;
    const sides: Sides = [definedField(before.published, was), definedField(after.published, is)];
    const root = { pair: pairs.ofKind({ $ref: was }, { $ref: is }), sides, path: "", label: kind };
    for (const { route, step, edit } of editsFrom(root, patterns)) {
      const key = JSON.stringify([identityOf(route.pair), step.text, edit]);
      const change = changes.get(key) ?? { ...edit, field: route.label + step.text, places: [] };
      change.places.push({ apiVersion, kind, path: (route.path + step.text).slice(1) });
      changes.set(key, change);
    }
  }
  return withoutHarmlessTwins([...changes.values()]);
}

/** A change that breaks somewhere is not told again for the places where nothing is checked, such as a status. */
function withoutHarmlessTwins(changes: FieldChange[]): FieldChange[] {
  const twinOf = ({ change, field }: FieldChange): string =>
    `${change === "field-added" ? "field-required" : change} ${field}`;
  const breaking = new Set(changes.filter((change) => change.breaking).map(twinOf));
  return changes.filter(
    (change) => change.breaking || change.change === "rule-changed" || !breaking.has(twinOf(change)),
  );
}

const definitionsOf = (outline: Outline): Definitions => new Map(Object.entries(outline.definitions));

const rootsOf = (outline: Outline): Map<string, string> =>
  new Map(outline.kinds.map((kind) => [kindKey(kind), kind.definition]));

const definedField = (file: RenderedSchema, definition: string): Field =>
  new Field(file, (file.definitions?.[definition] ?? {}) as Schema);

/** A type without a name is known by its fields: that is how a pod template is recognised in each CRD that copies it. */
const identityOf = ({ name, after }: Pair): unknown => name ?? Object.keys(after.properties ?? {}).sort();

const sidesAt = ([before, after]: Sides, { name }: Descent): Sides =>
  name === undefined ? [before, after] : [before?.field(name), after?.field(name)];

/** Each edit that a kind reaches, on the shortest route at which the published schemas bear it out. */
function* editsFrom(root: Route, patterns?: PatternCompiler): Generator<{ route: Route; step: Descent; edit: Edit }> {
  const told = new Map<Edit, Edit>();
  for (const route of routesFrom(root)) {
    for (const [step, declared] of route.pair.edits) {
      const [edit, earlier] = [confirmed(declared, sidesAt(route.sides, step), patterns), told.get(declared)];
      if (!edit || (earlier && (earlier.breaking || !edit.breaking))) continue;
      told.set(declared, edit);
      yield { route, step, edit };
    }
  }
}

/** The shortest first. A type is reached again only where its published rules are others, as they are in a status. */
function routesFrom(root: Route): Route[] {
  const routes = [root];
  const reached = new Map<Pair, Sides[]>();
  const rulesIn = (field: Field | undefined): unknown => field?.innermost.properties;
  for (const { pair: parent, path, label, sides: parentSides } of routes) {
    for (const [step, pair] of parent.children) {
      const sides = sidesAt(parentSides, step);
      const earlier = reached.get(pair) ?? [];
      if (earlier.some((other) => other.every((field, side) => rulesIn(field) === rulesIn(sides[side])))) continue;
      reached.set(pair, [...earlier, sides]);
      routes.push({ pair, sides, path: path + step.text, label: pair.name ?? label + step.text });
    }
  }
  return routes;
}

/** Compares each pair of types once. */
class Pairs {
  private readonly known = new Map<Schema, Pair[]>();

  constructor(
    private readonly older: Definitions,
    private readonly newer: Definitions,
    private readonly areCrds: boolean,
  ) {}

  ofKind(was: Schema, is: Schema): Pair {
    const holder: Pair = { before: was, after: is, name: is.$ref && typeName(is.$ref), edits: [], children: [] };
    this.compareValue(holder, { text: "" }, was, is);
    return holder;
  }

  private pairOf(was: Schema, is: Schema): Pair {
    const [before, after] = [resolve(was, this.older), resolve(is, this.newer)];
    const earlier = this.known.get(after) ?? [];
    const found = earlier.find((pair) => pair.before === before);
    if (found) return found;
    const pair: Pair = { before, after, name: is.$ref && typeName(is.$ref), edits: [], children: [] };
    this.known.set(after, [...earlier, pair]);
    this.compareProperties(pair);
    return pair;
  }

  private compareProperties(pair: Pair): void {
    const fieldsOf = (schema: Schema): Map<string, Schema> => new Map(Object.entries(schema.properties ?? {}));
    const [older, newer] = [fieldsOf(pair.before), fieldsOf(pair.after)];
    for (const name of older.keys()) {
      if (!newer.has(name))
        pair.edits.push([stepTo(name), { change: "field-removed", breaking: !keepsUnknownFields(pair.after) }]);
    }
    for (const [name, is] of newer) {
      const [was, step, required] = [older.get(name), stepTo(name), isRequired(pair.after, name)];
      if (!was) {
        const change = required ? "field-required" : "field-added";
        pair.edits.push([step, { change, breaking: required, after: typeLabel(is, this.newer) }]);
        continue;
      }
      if (required !== isRequired(pair.before, name))
        pair.edits.push([step, { change: required ? "field-required" : "field-optional", breaking: required }]);
      this.compareValue(pair, step, was, is);
    }
  }

  /** `open` holds the lists and maps on the way here, since one may contain itself. */
  private compareValue(holder: Pair, step: Descent, was: Schema, is: Schema, open: readonly Schema[] = []): void {
    const target = resolve(is, this.newer);
    if (open.includes(target)) return;
    const [before, after] = [
      { ...resolve(was, this.older), ...was },
      { ...target, ...is },
    ];
    const retyping = compareTypes(before, after, this.areCrds);
    if (retyping) {
      const [from, to] = [typeLabel(was, this.older, true), typeLabel(is, this.newer, true)];
      holder.edits.push([step, { change: "field-retyped", breaking: retyping !== "wider", before: from, after: to }]);
      return;
    }
    const edits = [...compareEnums(before, after, this.areCrds), ...(this.areCrds ? compareRules(before, after) : [])];
    for (const edit of edits) holder.edits.push([step, edit]);

    if (before.properties || after.properties) holder.children.push([step, this.pairOf(was, is)]);
    const [oldValues, newValues] = [valuesOf(before), valuesOf(after)];
    const inward = { ...step, text: step.text + (after.items ? "[]" : ".*") };
    if (oldValues && newValues) this.compareValue(holder, inward, oldValues, newValues, [...open, target]);
  }
}

const stepTo = (name: string): Descent => ({ name, text: `.${name}` });

/** The server fills in a default before it looks for what is required. */
const isRequired = (object: Schema, name: string): boolean =>
  (object.required?.includes(name) ?? false) && object.properties?.[name]?.default === undefined;
