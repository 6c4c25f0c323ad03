import { isRecord } from "../../base/json.js";
import { type FieldPath, member, pointerSteps, textAt, valueAt } from "../../base/path.js";
import type { Place } from "../../inputs/manifest.js";
import { goPatterns } from "../../schema/go-patterns.js";
import { nameOf, type Repository, sourceFile, type Traced } from "../repository.js";

/** A value that a file puts at some place in a resource: a whole manifest, a merge patch, or one operation of a JSON patch. */
export interface Edit {
  /** The steps of a JSON patch's pointer. */
  pointer: readonly string[];
  value: unknown;
  locate(path: FieldPath): Place;
}

export interface Patch extends Edit {
  kind: string | undefined;
  /** A regular expression, in a `target`. */
  name: string | undefined;
}

export function patchesIn({ value, locate }: Traced, target: unknown): Patch[] {
  const selector = isRecord(target)
    ? { kind: textAt(target, "kind"), name: textAt(target, "name") }
    : { kind: textAt(value, "kind"), name: nameOf(value) };
  if (!Array.isArray(value)) return [{ ...selector, pointer: [], value, locate }];
  return value.map((operation, index) => ({
    ...selector,
    pointer: pointerSteps(textAt(operation, "path") ?? ""),
    value: valueAt(operation, ["value"]) ?? null,
    locate: (path) => locate(path.length > 0 ? [index, "value", ...path] : [index, "path"]),
  }));
}

/** Whether a target may mean one of `resources`. Its namespace, labels and annotations are not looked at. */
export function selects({ kind, name }: Pick<Patch, "kind" | "name">, resources: unknown[]): boolean {
  return resources.some((each) => matches(kind, textAt(each, "kind")) && matches(name, nameOf(each)));
}

function matches(pattern: string | undefined, text = ""): boolean {
  if (!pattern || pattern === text) return true;
  try {
    return goPatterns(`^(?:${pattern})$`).test(text);
  } catch {
    return false;
  }
}

/** The YAML within a string. In a literal block its lines are those of the file. */
export function inlineDocuments(owner: Traced, path: FieldPath, repository: Repository): Traced[] {
  return sourceFile(owner.origin, textAt(owner.value, ...path) ?? "").documents.map((inner) => ({
    ...inner,
    locate(innerPath) {
      const key = owner.locate(path);
      const lines = repository.linesOf(key.file);
      if (!/\|[-+]?\s*(#.*)?$/.test(lines[key.line - 1] ?? "")) return key;
      const indent =
        lines
          .slice(key.line)
          .find((line) => line.trim() !== "")
          ?.search(/\S/) ?? 0;
      const { line, column } = inner.locate(innerPath);
      return { file: key.file, line: key.line + line, column: indent + column };
    },
  }));
}

/** How much of a field's path an edit spells out. */
export interface Spelling {
  /** The number of steps. */
  depth: number;
  /** What the edit has there. */
  value: unknown;
  /** `rest` are the steps asked for beyond those. */
  place(rest: FieldPath): Place;
}

/** Follows the path of a field of `built` into an edit. Undefined if the edit is about another field. */
export function spellingIn(edit: Edit, built: unknown, path: FieldPath): Spelling | undefined {
  // An item may have moved since the operation, so any position will do.
  const leadsThere = edit.pointer.every(
    (step, at) => step === path[at] || (typeof path[at] === "number" && /^(-|\d+)$/.test(step)),
  );
  if (!leadsThere) return undefined;
  const within: (string | number)[] = [];
  let { value } = edit;
  let depth = edit.pointer.length;
  for (; depth < path.length; depth++) {
    const step = path[depth] as string | number;
    const key = Array.isArray(value) ? positionOf(valueAt(built, path.slice(0, depth + 1)), value, step) : step;
    const next = valueAt(value, [key]);
    if (next === undefined) break;
    within.push(key);
    value = next;
  }
  // Any absent member will do to tell the edit that the value itself is not meant.
  return {
    depth,
    value,
    place: (rest) => edit.locate(rest.length > 0 && within.length > 0 ? [...within, ""] : within),
  };
}

/** The fields by which a merge patch finds an item of a list. */
const MERGE_KEYS = ["mountPath", "devicePath", "containerPort", "port", "name", "ip", "topologyKey"];

/** Where `list` has the item that the built resource has at `position`: merging reorders a list. */
function positionOf(item: unknown, list: unknown[], position: string | number): string | number {
  if (!isRecord(item)) return list.includes(item) && list[position as number] !== item ? list.indexOf(item) : position;
  const key = MERGE_KEYS.find((each) => member(item, each) !== undefined);
  if (key === undefined || valueAt(list, [position, key]) === item[key]) return position;
  const found = list.findIndex((each) => valueAt(each, [key]) === item[key]);
  // A prefix or a hash may have been added to the name of what the item refers to.
  const written = textAt(list, position, key);
  return found < 0 && written !== undefined && String(item[key]).includes(written) ? position : found;
}
