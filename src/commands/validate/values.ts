import type { FieldPath } from "../../check/problem.js";

/** Every value within `value`, itself first, with the way to it. */
export function* valuesIn(value: unknown, path: FieldPath = []): Generator<[FieldPath, unknown]> {
  yield [path, value];
  if (typeof value !== "object" || value === null) return;
  const members = Array.isArray(value) ? value.entries() : Object.entries(value);
  for (const [key, member] of members) yield* valuesIn(member, [...path, key]);
}

/** How SOPS writes a value. */
export const isEncrypted = (text: string): boolean => text.startsWith("ENC[");
