// Small random CRDs, and random resources for them: some valid, some not.
import { mapValues } from "../../src/base/json.js";
import type { Schema } from "../../src/schema/types.js";
import type { Crd } from "./custom-resources.js";
import { oneOf, type Random } from "./custom-resources-samples.js";
import type { Resource } from "./judge.js";

const NAMES = ["a", "b", "properties"];
const TEXTS = ["x", "y", "", "xy", "10.0.0.1", "1h"];
const NUMBERS = [0, 1, 2, 3, -1, 4];
const JUNK = [true, "x", 1, [], {}, { z: 1 }, [{ z: 1 }], [null], { z: { z: 1 } }];
const METADATA = [
  { name: "x" },
  { name: "X y" },
  { name: "" },
  { generateName: "x-" },
  { name: "x", labels: { a: null } },
  {},
  null,
];

/** Each group of keywords is taken with the chance `share`. */
const some = (random: Random, share: number, groups: Schema[]): Schema =>
  Object.assign({}, ...groups.filter(() => random() < share));

export function randomCrd(group: string, random: Random): Crd {
  const name = some(random, 0.15, [{ pattern: "^x" }, { minLength: 2 }]);
  const metadata: Schema = { type: "object", properties: { name: { type: "string", ...name } } };
  const properties = { metadata, spec: randomShape(random, 2, "object"), status: randomShape(random, 1) };
  const version = {
    name: "v1",
    served: true,
    storage: true,
    schema: { openAPIV3Schema: { type: "object", properties } },
    subresources: random() < 0.5 ? { status: {} } : {},
  };
  const scope = oneOf(random, ["Namespaced", "Cluster"]);
  const spec = { group, scope, names: { kind: "Widget", plural: "widgets" }, versions: [version] };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `widgets.${group}` },
    spec,
  } as Crd;
}

function randomShape(random: Random, depth: number, wanted?: string): Schema {
  const leaves = ["string", "string", "integer", "number", "int-or-string", "any"];
  const shape = bareShape(
    random,
    depth,
    wanted ?? oneOf(random, depth > 0 ? [...leaves, "object", "object", "map", "array", "array", "embedded"] : leaves),
  );
  const branch = (): Schema => randomRules(random, shape, true);
  const branches = some(random, shape.type === "object" ? 0.2 : 0.05, [
    { oneOf: [branch(), branch()] },
    { anyOf: [branch(), branch()] },
    { allOf: [branch()] },
    { not: branch() },
  ]);
  const annotations = some(random, 0.2, [{ nullable: true }, { default: randomValue(shape, random, 0) }]);
  return { ...shape, ...randomRules(random, shape, false), ...branches, ...annotations };
}

function bareShape(random: Random, depth: number, kind: string): Schema {
  const child = (): Schema => randomShape(random, depth - 1);
  const open = some(random, 0.2, [{ "x-kubernetes-preserve-unknown-fields": true }]);
  switch (kind) {
    case "object": {
      const properties = Object.fromEntries(NAMES.map((name) => [name, child()]));
      return { type: "object", properties, ...open, ...some(random, 0.1, [{ additionalProperties: true }]) };
    }
    case "embedded":
      return { type: "object", "x-kubernetes-embedded-resource": true, properties: { a: child() }, ...open };
    case "map":
      return { type: "object", additionalProperties: child(), ...open };
    case "array":
      return { type: "array", items: child(), ...open, ...some(random, 0.2, [{ "x-kubernetes-list-type": "set" }]) };
    case "int-or-string":
      return { "x-kubernetes-int-or-string": true };
    case "any":
      return { "x-kubernetes-preserve-unknown-fields": true };
    default:
      return { type: kind as "string" };
  }
}

/** Only a branch may have rules for the values below. */
function randomRules(random: Random, shape: Schema, isBranch: boolean): Schema {
  const share = isBranch ? 0.3 : 0.12;
  const pick = <T>(choices: T[]): T => oneOf(random, choices);
  if (shape.type === "array") {
    const items = isBranch && shape.items ? [{ items: randomRules(random, shape.items, true) }] : [];
    return some(random, share, [{ minItems: 1 }, { maxItems: 1 }, ...items]);
  }
  if (shape.type === "object") {
    const name = pick(NAMES);
    const field = isBranch ? shape.properties?.[name] : undefined;
    return {
      ...some(random, share * 2, [
        { required: [pick(NAMES)] },
        field ? { properties: { [name]: randomRules(random, field, true) } } : {},
      ]),
      ...some(random, share / 2, [{ minProperties: pick([1, 2]) }, { maxProperties: pick([1, 2]) }]),
    };
  }
  const text: Schema[] = [
    { enum: [pick(TEXTS), "x"] },
    { pattern: "(?i)^X" },
    { minLength: 1 },
    { format: pick(["ipv4", "duration", "unknown"]) },
  ];
  const number: Schema[] = [
    { minimum: pick([1, 0.5, -0.5]), exclusiveMinimum: random() < 0.3 },
    { maximum: pick([2, 2.5, -0.5]), exclusiveMaximum: random() < 0.3 },
    { multipleOf: pick([2, 2.5]) },
  ];
  return some(random, share, shape.type === "string" ? text : shape.type ? number : [...text, ...number]);
}

export function randomResource({ apiVersion, kind }: Resource, schema: Schema, random: Random): unknown {
  const { spec = {}, status = {} } = schema.properties ?? {};
  return {
    apiVersion,
    kind,
    metadata: random() < 0.85 ? { name: "xx" } : oneOf(random, METADATA),
    spec: randomValue(spec, random, 0.15),
    ...(random() < 0.3 && { status: randomValue(status, random, 0.3) }),
  };
}

/** `odd` is the chance of a null, and several times that of a wrong type or an unknown field. */
function randomValue(shape: Schema, random: Random, odd: number): unknown {
  if (random() < odd) return null;
  if (random() < odd / 4) return oneOf(random, JUNK);
  const below = (member: Schema): unknown => randomValue(member, random, odd);
  if (shape.type === "array") return Array.from({ length: oneOf(random, [0, 1, 2]) }, () => below(shape.items ?? {}));
  if (shape.type === "string") return oneOf(random, TEXTS);
  if (shape.type !== "object")
    return oneOf(
      random,
      shape.type === "integer" ? NUMBERS : shape.type ? [...NUMBERS, 0.25, 2.5] : [...NUMBERS, ...TEXTS],
    );
  const value = typeof shape.additionalProperties === "object" ? shape.additionalProperties : undefined;
  const fields = value ? Object.fromEntries(NAMES.map((name) => [name, value])) : (shape.properties ?? {});
  return {
    ...mapValues(Object.fromEntries(Object.entries(fields).filter(() => random() < 0.55)), below),
    ...(shape["x-kubernetes-embedded-resource"]
      ? { apiVersion: "v1", kind: "Pod", metadata: oneOf(random, METADATA) }
      : {}),
    ...(random() < odd / 2 && { z: oneOf(random, JUNK) }),
  };
}
