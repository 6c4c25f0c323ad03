// Learns how a server holds each field of each type, from what it makes of an empty value and of one full of zeros.
import { isDeepStrictEqual } from "node:util";
import pLimit from "p-limit";
import { kindKey } from "../../src/api/kind-name.js";
import { mapValues } from "../../src/base/json.js";
import { type FieldPath, valueAt } from "../../src/base/path.js";
import { derivationsOf } from "../../src/facts/defaults/derived.js";
import { type GoField, isStruct } from "../../src/facts/defaults/go-types.js";
import { typeKeys } from "../../src/facts/places.js";
import type { Schema } from "../../src/schema/types.js";
import { discover, type Resource } from "../agreement/judge.js";
import { childSchema, withValue } from "../agreement/values.js";
import { type ApiServer, servedSpec } from "../support/apiserver.js";
import { definitionOfKind } from "../updates/samples.js";
import { type Echo, withEcho } from "./echo.js";

/** What one server showed. */
export interface SeenTypes {
  kinds: Record<string, string>;
  types: Record<string, Record<string, GoField>>;
}

/** A place in some kind where a value of a type can stand. */
interface Use {
  resource: Resource;
  path: FieldPath;
}

/** No webhook is called for these, and reviews are not stored. */
const isProbed = ({ apiVersion, verbs }: Resource): boolean =>
  verbs.includes("create") && verbs.includes("get") && !apiVersion.startsWith("admissionregistration.");

const OWN_DECODING: readonly [RegExp, string | undefined][] = [
  [/\.Quantity$/, "quantity"],
  [/\.v1\.Time$/, "time"],
  [/\.(IntOrString|MicroTime)$/, undefined],
  [/\.(RawExtension|FieldsV1|JSON\w*)$/, "any"],
];

/** The items of a list, the values of a map, or else the field itself. */
const memberOf = (field: Schema): Schema => childSchema(field, 0) ?? childSchema(field, "*") ?? field;

const definitionOf = (field: Schema): string | undefined => memberOf(field).$ref?.replace("#/definitions/", "");

function shapeOf(field: Schema): GoField {
  const definition = definitionOf(field) ?? "";
  const own = OWN_DECODING.find(([pattern]) => pattern.test(definition));
  const isBytes = memberOf(field).format === "byte";
  const type = isBytes ? "bytes" : own ? own[1] : typeKeys(definition)?.[1];
  return { ...(type && { type }), ...(field.additionalProperties && { isMap: true }) };
}

function zeroOf({ type, $ref }: Schema): unknown {
  if ($ref?.endsWith(".IntOrString")) return 0;
  return { string: "", integer: 0, number: 0, boolean: false }[String(type)];
}

export async function probeTypes(server: ApiServer): Promise<SeenTypes> {
  const definitions: Record<string, Schema> = JSON.parse(await servedSpec(server)).definitions;
  // Admission plugins add to a Pod, so its types are first met in templates.
  const resources = (await discover(server)).filter(isProbed).sort((a, b) => +(a.kind === "Pod") - +(b.kind === "Pod"));
  const uses = new Map<string, Use[]>();
  const kinds: SeenTypes["kinds"] = {};

  function meet(definition: string, use: Use): void {
    const earlier = uses.get(definition) ?? [];
    uses.set(definition, [...earlier, use]);
    if (earlier.length > 0) return;
    for (const [name, field] of Object.entries(definitions[definition]?.properties ?? {})) {
      const steps = [name, ...(field.items ? [0] : []), ...(field.additionalProperties ? ["a"] : [])];
      if (isStruct(shapeOf(field).type)) meet(definitionOf(field) ?? "", { ...use, path: [...use.path, ...steps] });
    }
  }

  for (const resource of resources) {
    const definition = definitionOfKind(definitions, resource);
    if (!definition) continue;
    kinds[kindKey(resource)] = typeKeys(definition)?.[1] ?? definition;
    meet(definition, { resource, path: [] });
  }
  const types = await withEcho(server, (echo) =>
    pLimit(4).map(uses, async ([definition, places]) => {
      const type = typeKeys(definition)?.[1] ?? definition;
      return [type, await probeType(echo, type, definitions[definition]?.properties ?? {}, places)];
    }),
  );
  return { kinds, types: Object.fromEntries(types) };
}

/** A default that only some uses of a type have is no constant of it. A few uses are enough to see that. */
const USES_COMPARED = 3;

async function probeType(
  echo: Echo,
  type: string,
  fields: Record<string, Schema>,
  uses: readonly Use[],
): Promise<Record<string, GoField>> {
  async function answers(value: object, wanted: number): Promise<unknown[]> {
    const found: unknown[] = [];
    for (const { resource, path } of uses) {
      const answer = valueAt(await echo(resource, withValue({}, path, value)), path);
      if (answer !== undefined && found.push(answer) === wanted) break;
    }
    return found;
  }
  const zeros = mapValues(fields, zeroOf);
  const [empty, ...others] = await answers({}, USES_COMPARED);
  const [zeroed] = await answers(zeros, 1);

  return mapValues(fields, (field, name): GoField => {
    const shape = shapeOf(field);
    const filled = (answer: unknown): unknown => {
      const value = valueAt(answer, [name]) ?? undefined;
      // A struct's own defaults are its type's to give.
      return value !== undefined && field.$ref && isStruct(shape.type) ? {} : value;
    };
    const namesKind = "metadata" in fields && (name === "apiVersion" || name === "kind");
    const isConstant =
      !namesKind &&
      !derivationsOf(type).has(name) &&
      others.every((each) => isDeepStrictEqual(filled(each), filled(empty)));
    const keepsZero = zeros[name] !== undefined && valueAt(zeroed, [name]) === zeros[name];
    const hasDefault = isConstant && filled(empty) !== undefined;
    return { ...shape, ...(keepsZero && { keepsZero }), ...(hasDefault && { default: filled(empty) }) };
  });
}
