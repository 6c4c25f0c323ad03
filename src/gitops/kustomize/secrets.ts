import { isRecord } from "../../base/json.js";
import { listAt, textAt, valueAt, valuesIn } from "../../base/path.js";
import { decodeText, fromBase64 } from "../../base/text.js";
import { linesOf } from "../../inputs/manifest.js";
import { isEncrypted } from "../../inputs/sops.js";
import type { Patch } from "./patches.js";

// Kustomize quotes whole resources, patches and generators in its errors. These are the texts to take out of them.

export function secretsOfResource(resource: unknown): string[] {
  return textAt(resource, "kind") === "Secret" ? secretsOfBody(resource) : [];
}

export function secretsOfPatch({ kind, pointer, value }: Patch): string[] {
  if (pointer.length === 0) return kind === "Secret" ? secretsOfBody(value) : secretsOfResource(value);
  const maySetSecret = pointer[0] === "stringData" || (pointer[0] === "data" && kind !== "ConfigMap");
  return maySetSecret ? secretsOfBody({ [pointer[0] as string]: value }) : [];
}

function secretsOfBody(body: unknown): string[] {
  const texts = (field: string): string[] =>
    [...valuesIn(valueAt(body, [field]) ?? null)]
      .flatMap(([, value]) => (typeof value === "object" ? [] : String(value)))
      .filter((text) => !isEncrypted(text));
  const encoded = texts("data");
  return [...texts("stringData"), ...encoded, ...encoded.map((text) => decodeText(fromBase64(text)))];
}

/** `generator` is an entry of `secretGenerator`. */
export const secretsOfLiterals = (generator: unknown): string[] =>
  listAt(generator, "literals").flatMap((each) =>
    isRecord(each) ? Object.values(each).map(String) : secretsOfAssignment(String(each)),
  );

export const secretsOfEnvFile = (text: string): string[] =>
  linesOf(text)
    .filter((line) => !/^\s*(#|$)/.test(line))
    .flatMap(secretsOfAssignment);

/** A line that is no assignment may be a secret by itself, and so may one that ends as base64 does. */
function secretsOfAssignment(line: string): string[] {
  const value = /^\s*[\w.-]+=([^=].*)/s.exec(line)?.[1];
  return value === undefined ? [line, ...line.split("=")] : [value, value.replace(/^(["'])(.*)\1$/s, "$2")];
}
