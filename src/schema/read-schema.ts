import { isRecord } from "../base/json.js";
import { LIMITS } from "../base/limits.js";
import { fromRefStep } from "../base/path.js";
import type { Schema } from "./types.js";

type Check = [expected: string, test: (value: unknown) => boolean];

const TYPES = new Set<unknown>(["object", "array", "string", "integer", "number", "boolean", "null"]);
const isNumber = (value: unknown): boolean => typeof value === "bigint" || Number.isFinite(value);

const TEXT: Check = ["a string", (value) => typeof value === "string"];
const FLAG: Check = ["true or false", (value) => typeof value === "boolean"];
const NUMBER: Check = ["a number", isNumber];
const COUNT: Check = [
  "a whole number from 0",
  (value) => isNumber(value) && Number.isInteger(Number(value)) && Number(value) >= 0,
];
const BOUND: Check = ["a number, true or false", (value) => typeof value === "boolean" || isNumber(value)];
const DATA: Check = ["any value", () => true];

/** The keywords that hold data. One that is not named here, nor an `x-` extension, has no meaning to Kubernetes. */
const DATA_KEYWORDS: ReadonlyMap<string, Check> = new Map(
  Object.entries<Check>({
    type: [
      "a JSON type",
      (value) => TYPES.has(value) || (Array.isArray(value) && value.every((each) => TYPES.has(each))),
    ],
    required: ["a list of names", (value) => Array.isArray(value) && value.every((name) => typeof name === "string")],
    enum: ["a list", Array.isArray],
    description: TEXT,
    title: TEXT,
    format: TEXT,
    pattern: TEXT,
    nullable: FLAG,
    uniqueItems: FLAG,
    minimum: NUMBER,
    maximum: NUMBER,
    multipleOf: NUMBER,
    exclusiveMinimum: BOUND,
    exclusiveMaximum: BOUND,
    minLength: COUNT,
    maxLength: COUNT,
    minItems: COUNT,
    maxItems: COUNT,
    minProperties: COUNT,
    maxProperties: COUNT,
    default: DATA,
    example: DATA,
  }),
);

/** A fault in a schema. `path` leads to it from the schema's root. */
export class SchemaError extends Error {
  constructor(
    readonly path: readonly string[],
    readonly reason: string,
  ) {
    const shown = path.length > 12 ? [...path.slice(0, 6), "…", ...path.slice(-3)] : path;
    super(`${shown.join("/")}: ${reason}`);
  }
}

/** Keeps shared what `shareRepeats` has made so. */
const readBefore = new WeakMap<object, Schema>();

/** Checks an OpenAPI v2 or v3 schema, as parsed from JSON or YAML, and brings it into the model's form. */
export function readSchema(raw: unknown, where: readonly string[]): Schema {
  const path = [...where];
  let depth = 0;

  function fail(reason: string): never {
    throw new SchemaError([...path], reason);
  }

  function below<T>(step: string, read: () => T): T {
    path.push(step);
    const result = read();
    path.pop();
    return result;
  }

  function readNode(node: unknown): Schema {
    if (!isRecord(node)) fail("must be a schema object");
    const known = readBefore.get(node);
    if (known) return known;
    if (++depth > LIMITS.nesting) fail(`schemas are nested more than ${LIMITS.nesting} deep`);
    const schema: Record<string, unknown> = {};
    for (const keyword in node) {
      // Go writes an unset member as null or leaves it out, and means the same.
      if (node[keyword] === null) continue;
      path.push(keyword);
      const value = readKeyword(keyword, node[keyword]);
      path.pop();
      if (value !== undefined) schema[keyword] = value;
    }
    depth--;
    const result = unwrapReference(schema as Schema);
    readBefore.set(node, result);
    return result;
  }

  function readKeyword(keyword: string, value: unknown): unknown {
    const check = DATA_KEYWORDS.get(keyword);
    if (keyword === "type" && value === "") return undefined;
    if (check) return check[1](value) ? value : fail(`must be ${check[0]}`);
    switch (keyword) {
      case "$ref":
        return (
          definitionName(value) ?? fail(`${JSON.stringify(value)} does not point at a definition of this document`)
        );
      case "properties":
        if (!isRecord(value)) fail("must be a map of schemas");
        return Object.fromEntries(
          Object.keys(value).map((name) => [name, below(name, () => readNode(value[name] ?? {}))]),
        );
      case "allOf":
      case "anyOf":
      case "oneOf":
        if (!Array.isArray(value)) fail("must be a list of schemas");
        return value.length > 0
          ? value.map((branch, index) => below(String(index), () => readNode(branch)))
          : undefined;
      case "additionalProperties":
        return typeof value === "boolean" ? value : readNode(value);
      case "items":
      case "not":
        return readNode(value);
      default:
        return keyword.startsWith("x-") ? value : undefined;
    }
  }

  return readNode(raw);
}

/** The name that a `$ref` of OpenAPI v2 or v3 points at. */
export function definitionName(reference: unknown): string | undefined {
  if (typeof reference !== "string") return undefined;
  const name = /^#\/(?:definitions|components\/schemas)\/([^/]+)$/.exec(reference)?.[1];
  if (name === undefined || !/[%~]/.test(name)) return name;
  return fromRefStep(name);
}

/** OpenAPI v3 wraps a reference in `allOf` in order to describe it. */
function unwrapReference(schema: Schema): Schema {
  const [only] = schema.allOf ?? [];
  if (only?.$ref === undefined || schema.allOf?.length !== 1 || schema.$ref !== undefined) return schema;
  const { allOf: _wrapper, ...annotations } = schema;
  return { ...only, ...annotations };
}
