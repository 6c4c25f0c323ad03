import { type KindName, kindKey } from "../model/replacement.js";
import type { Outline } from "../model/types.js";
import { type Definitions, type Schema, typeName } from "../model/types.js";
import { resolve } from "../model/walk.js";
import type { Edit, FieldChange } from "./changes.js";
import { compareRules } from "./rules.js";
import { compareEnums, compareTypes, keepsUnknownFields, typeLabel, valuesOf } from "./values.js";

/**
 * One object type as it was and as it is. Types are paired by the field that holds them, never by name,
 * so a renamed type is no change.
 */
interface Pair {
  before: Schema;
  after: Schema;
  /** Absent for a type that is written in place, as all are in a CRD. */
  name: string | undefined;
  edits: [path: string, edit: Edit][];
  children: [path: string, pair: Pair][];
}

/** The changes in the fields of `kinds`, each told once however many of them share it. */
export function compareFields(
  before: Outline,
  after: Outline,
  kinds: readonly KindName[],
  areCrds: boolean,
): FieldChange[] {
  const pairs = new Pairs(definitionsOf(before), definitionsOf(after), areCrds);
  const [older, newer] = [rootsOf(before), rootsOf(after)];
  const changes = new Map<string, FieldChange>();
  for (const { apiVersion, kind } of kinds) {
    const [was, is] = [older, newer].map((roots) => roots.get(kindKey({ apiVersion, kind })));
    if (!was || !is) continue;
    for (const [pair, route] of routesFrom(pairs.ofKind(was, is), kind)) {
      for (const [step, edit] of pair.edits) {
        const key = JSON.stringify([identityOf(pair), step, edit]);
        const change = changes.get(key) ?? { ...edit, field: route.label + step, places: [] };
        change.places.push({ apiVersion, kind, path: (route.path + step).slice(1) });
        changes.set(key, change);
      }
    }
  }
  return [...changes.values()];
}

const definitionsOf = (outline: Outline): Definitions => new Map(Object.entries(outline.definitions));

const rootsOf = (outline: Outline): Map<string, Schema> =>
  new Map(outline.kinds.map((kind) => [kindKey(kind), { $ref: kind.definition }]));

/** A type without a name is known by its fields: that is how a pod template is recognised in each CRD that copies it. */
const identityOf = ({ name, after }: Pair): unknown => name ?? Object.keys(after.properties ?? {}).sort();

/** Each pair that a kind reaches, with its shortest path from the kind, and from the nearest named type. */
function routesFrom(root: Pair, kind: string): Map<Pair, { path: string; label: string }> {
  const routes = new Map([[root, { path: "", label: kind }]]);
  for (const [pair, { path, label }] of routes) {
    for (const [step, child] of pair.children) {
      if (!routes.has(child)) routes.set(child, { path: path + step, label: child.name ?? label + step });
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
    this.compareValue(holder, "", was, is);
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
        pair.edits.push([`.${name}`, { change: "field-removed", breaking: !keepsUnknownFields(pair.after) }]);
    }
    for (const [name, is] of newer) {
      const [was, step, required] = [older.get(name), `.${name}`, isRequired(pair.after, name)];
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
  private compareValue(holder: Pair, step: string, was: Schema, is: Schema, open: readonly Schema[] = []): void {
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
    if (oldValues && newValues)
      this.compareValue(holder, step + (after.items ? "[]" : ".*"), oldValues, newValues, [...open, target]);
  }
}

/** The server fills in a default before it looks for what is required. */
const isRequired = (object: Schema, name: string): boolean =>
  (object.required?.includes(name) ?? false) && object.properties?.[name]?.default === undefined;
