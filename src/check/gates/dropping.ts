import { isRecord } from "../../base/json.js";
import { type FieldPath, isWithin, valueAt } from "../../base/path.js";
import { DECODING } from "../../facts/areas/decoding.table.js";
import { Field, itemsAt } from "../../facts/field.js";
import { describeProspect } from "../../facts/gates/index.js";
import { schemaAtStep } from "../../facts/places.js";
import { containersOf } from "../../facts/values/pod-spec.js";
import { Matcher } from "../../schema/matcher.js";
import type { RenderedSchema, Schema } from "../../schema/types.js";
import { isRefusal, type Problem } from "../problem.js";
import { findMistakes } from "../schema/check.js";
import type { Mistake } from "../schema/spot.js";
import { code } from "../schema/wording.js";
import type { Subject } from "../subject.js";
import { type Gated, saysNothing } from "./gated-values.js";
import { withoutPaths } from "./removal.js";

export interface Remainder<T> {
  value: T;
  /** The fields that said something, and are lost. */
  drops: Gated[];
  /** All that is gone, with what those fields take with them. */
  removed: FieldPath[];
}

export function dropFields<T>(manifest: T, gated: readonly Gated[]): Remainder<T> {
  const dropped = gated.filter(({ gate }) => gate.effect === "dropped");
  const drops = dropped.filter(({ value }) => !saysNothing(value));
  const removed = dropped.map(({ path }) => path);
  for (const { gate, path } of drops) {
    const parent = path.slice(0, -1);
    if (gate.takesParent === "always") removed.push(parent, ...mountsOfVolume(manifest, parent));
    if (gate.takesParent === "if empty") removeEmptied(manifest, parent, removed);
  }
  return { value: withoutPaths(manifest, removed) as T, drops, removed };
}

/** The server leaves no mount without its volume: a dry run of a pod with an image volume shows neither. */
function mountsOfVolume(manifest: unknown, path: FieldPath): FieldPath[] {
  if (path.at(-2) !== "volumes") return [];
  const volume = new Field(manifest).at(path);
  const pod = volume.root.at(path.slice(0, -2));
  const mounts = itemsAt(containersOf(pod), "volumeMounts");
  return mounts.filter((mount) => mount.get("name").text === volume.get("name").text).map((mount) => mount.path);
}

/** Adds the object at `path` to `removed` if nothing is left in it, and then looks at the one around it. */
function removeEmptied(manifest: unknown, path: FieldPath, removed: FieldPath[]): void {
  const object = valueAt(manifest, path);
  if (!isRecord(object) || typeof path.at(-1) !== "string") return;
  const isGone = (key: string): boolean =>
    object[key] === null || removed.some((other) => isWithin([...path, key], other));
  if (!Object.keys(object).every(isGone)) return;
  removed.push(path);
  removeEmptied(manifest, path.slice(0, -1), removed);
}

/** The server decodes a field before it drops it, and so refuses an unknown field or a wrong type in it. */
export function decodingMistakes({ schema, value }: Subject, removed: readonly FieldPath[]): Mistake[] {
  if (removed.length === 0) return [];
  const { matcher } = schema;
  return findMistakes(matcher, value).filter(({ path, code }) => {
    if (!removed.some((other) => isWithin(path, other))) return false;
    if (code === "unknown-field") return true;
    const given = valueAt(value, path);
    if (code === "wrong-type") return given !== null;
    return given !== undefined && given !== null && !isDecodable(given, schemaAt(matcher.root, path));
  });
}

function schemaAt(root: RenderedSchema, path: FieldPath): Schema | undefined {
  const below = (schema: Schema | undefined, step: string | number): Schema | undefined =>
    schema && (schemaAtStep(schema, typeof step === "number" ? "[]" : step) ?? schemaAtStep(schema, "*"));
  return path.reduce(below, root as Schema);
}

/** A file has no formats. A quantity shows by its types, whatever rule narrows it, and the others by their titles. */
function isDecodable(value: unknown, { type, title }: Schema = {}): boolean {
  const isQuantity = Array.isArray(type) && type.includes("number") && type.includes("string");
  const byTitle = [...DECODING.values()].find((each) => title !== undefined && each.title === title);
  const format = isQuantity ? DECODING.get("quantity") : byTitle;
  return new Matcher({}).accepts((format ?? {}) as RenderedSchema, value);
}

export function warnOfDrops(drops: readonly Gated[], minor: string): Problem[] {
  return drops.map(({ gate, path }) => {
    const subject = gate.values || gate.except ? "this value is" : "is";
    const parent = path.at(-3) === "volumes" ? "the volume and its mounts" : `all of ${code(String(path.at(-2)))}`;
    const lost = gate.takesParent === "always" ? parent : "it";
    const message = `${subject} off by default in ${minor}, so the server drops ${lost}`;
    const prospect = describeProspect(gate);
    return { path, code: "dropped-field", message: prospect ? `${message}; it is ${prospect}` : message };
  });
}

/** An object that the server refuses once a field is gone looks whole to its author. */
export function explainByDrops<T extends Problem>(problem: T, drops: readonly Gated[]): T {
  const isAbout = ({ path }: Gated): boolean => isWithin(path, problem.path) && path.length <= problem.path.length + 1;
  const drop = isRefusal(problem) && drops.find(isAbout);
  if (!drop) return problem;
  return { ...problem, message: `${problem.message}, once ${code(String(drop.path.at(-1)))} is dropped` };
}
