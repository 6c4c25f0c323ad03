/** The way from a document's top to one of its values. */
export type FieldPath = readonly (string | number)[];

/** `spec.containers[0].name`, with a key in quotes where a dot would mislead: `labels["app.io/name"]`. */
export function formatPath(path: FieldPath): string {
  const step = (key: string | number, position: number): string => {
    if (typeof key === "number" || !/^[\w$-]+$/.test(key)) return `[${JSON.stringify(key)}]`;
    return position === 0 ? key : `.${key}`;
  };
  return path.map(step).join("");
}

const unescaped = (step: string): string => step.replaceAll("~1", "/").replaceAll("~0", "~");

/** The steps of a JSON pointer. */
export const pointerSteps = (pointer: string): string[] => pointer.split("/").slice(1).map(unescaped);

/** A `$ref` is a pointer within a URL, so a key in it is escaped for both. */
export const toRefStep = (key: string): string => encodeURIComponent(key.replaceAll("~", "~0").replaceAll("/", "~1"));
export const fromRefStep = (step: string): string => unescaped(decodeURIComponent(step));

export const isWithin = (path: FieldPath, ancestor: FieldPath): boolean =>
  ancestor.length <= path.length && ancestor.every((key, position) => key === path[position]);

/** Whether `path` is within one of `others`, or has one within it. */
export const overlapsAny = (path: FieldPath, others: readonly FieldPath[] = []): boolean =>
  others.some((other) => isWithin(path, other) || isWithin(other, path));

/** A record's own member: a field may be called `constructor`. */
export function member<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

export function valueAt(root: unknown, path: FieldPath): unknown {
  let value = root;
  for (const key of path) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<string | number, unknown>)[key];
  }
  return value;
}

export function textAt(value: unknown, ...path: FieldPath): string | undefined {
  const found = valueAt(value, path);
  return typeof found === "string" ? found : undefined;
}

export function listAt(value: unknown, ...path: FieldPath): unknown[] {
  const found = valueAt(value, path);
  return Array.isArray(found) ? found : [];
}

/** Every value within `value`, itself first, with the way to it. */
export function* valuesIn(value: unknown, path: FieldPath = []): Generator<[FieldPath, unknown]> {
  yield [path, value];
  if (typeof value !== "object" || value === null) return;
  const members = Array.isArray(value) ? value.entries() : Object.entries(value);
  for (const [key, member] of members) yield* valuesIn(member, [...path, key]);
}
