import { mapValues } from "../../base/json.js";
import { remembered } from "../../base/sharing.js";
import { spellsIntOrString } from "../../facts/crd/props.js";
import { goPatterns } from "../../schema/go-patterns.js";
import { Matcher } from "../../schema/matcher.js";
import type { Schema } from "../../schema/types.js";
import { plainSchema } from "../render/draft-07.js";
import { addFieldCounts } from "./field-counts.js";
import { withResourceFields, withResourceRules } from "./object-meta.js";
import { addScalarRules, type Rules, SCALAR_KEYWORDS } from "./scalars.js";
import { othersAt } from "./unknown-fields.js";
import {
  contextBelow,
  declaredField,
  fateOfNull,
  fieldShape,
  hasFields,
  isFilledIn,
  itemContext,
  mapValue,
  NOT_NULL,
  treatmentOf,
  typeOf,
  type ValueContext,
} from "./value-context.js";

// The server prunes, drops nulls and fills in defaults, and only then validates. A schema sees the manifest
// before all that, so each rule is restated here for the value as it is written.

/** The keywords that are restated. The others mean the same in JSON Schema, or are data. */
const RESTATED: ReadonlySet<string> = new Set([
  ...SCALAR_KEYWORDS,
  ...["nullable", "properties", "additionalProperties", "items", "required", "minProperties", "maxProperties"],
  ...["allOf", "anyOf", "oneOf", "not"],
]);

/** `rule` is the shape in `context`, or a branch that applies there. */
export function convertRule(rule: Schema, context: ValueContext, allowsNull = false): Schema {
  const rules: Rules = { keywords: {}, conditions: [] };
  const { keywords } = rules;
  for (const keyword in rule) {
    if (!RESTATED.has(keyword)) keywords[keyword as "default"] = rule[keyword as "default"];
  }
  addScalarRules(rules, rule, context);
  addFields(rules, rule, context);
  addFieldCounts(rules, rule, context);
  if (rule.items) keywords.items = convertMember(rule.items, itemContext(context), false);
  // Two equal items have equal keys, which is as much of a keyed list as a schema can check.
  if (rule["x-kubernetes-list-type"] === "set" || rule["x-kubernetes-list-type"] === "map") keywords.uniqueItems = true;
  if (rule["x-kubernetes-list-type"] === "map")
    keywords["x-kubeschemas-unique-keys"] = rule["x-kubernetes-list-map-keys"];
  if (rule.nullable) keywords["x-kubeschemas-nullable"] = true;
  addBranches(rules, rule, context);
  return assemble(rules, allowsNull);
}

function assemble({ keywords, conditions }: Rules, allowsNull: boolean): Schema {
  if (allowsNull) keywords.nullable = true;
  if (conditions.length === 0) return keywords;
  // The server tries no branch on a null.
  if (allowsNull) return { ...keywords, if: { type: "null" }, else: { allOf: conditions } };
  return { ...keywords, allOf: conditions };
}

/** A field, a map's value or an item. `vanishes` if a null there is dropped and leaves no gap. */
function convertMember(rule: Schema, context: ValueContext, vanishes: boolean): Schema {
  if (rule !== context.shape) return convertAnew(rule, context, vanishes);
  const { converted, loosened } = convertShape(rule, context, vanishes);
  context.loosened.count += loosened.count;
  return converted;
}

const convertShape = remembered(
  (shape: Schema, context: ValueContext, vanishes: boolean) => {
    const loosened = { count: 0 };
    return { converted: convertAnew(shape, { ...context, loosened }, vanishes), loosened };
  },
  (context, vanishes) => treatmentOf(context) + vanishes,
);

function convertAnew(rule: Schema, context: ValueContext, vanishes: boolean): Schema {
  const { shape } = context;
  const isDefaulted = !shape.nullable && shape.default !== undefined;
  const keepsNull = !rule.enum?.length && (rule.nullable || (!rule.type && !rule["x-kubernetes-int-or-string"]));
  const allowsNull = isDefaulted ? holdsForDefault(rule, context) : vanishes || Boolean(keepsNull);
  if (rule === shape && shape["x-kubernetes-embedded-resource"] === true)
    return convertResource(context, "embedded", allowsNull);
  const converted = convertRule(rule, context, allowsNull);
  return allowsNull ? converted : refusingNull(converted, shape);
}

function refusingNull(converted: Schema, shape: Schema): Schema {
  if (converted.type && !converted.nullable) return converted;
  return { ...converted, type: converted.type ?? typeOf(shape) ?? NOT_NULL, nullable: false };
}

/** The server checks a default against its own field when the CRD is made, but not against the parent's branches. */
function holdsForDefault(rule: Schema, context: ValueContext): boolean {
  if (rule === context.shape) return true;
  const matcher = new Matcher(plainSchema(convertRule(rule, context)), goPatterns);
  return matcher.accepts(matcher.root, context.shape.default);
}

export function convertResource(
  context: ValueContext,
  role: "Namespaced" | "Cluster" | "embedded",
  allowsNull = false,
): Schema {
  const shape = withResourceFields(context.shape, role !== "embedded");
  const converted = convertRule(shape, { ...context, shape }, allowsNull);
  // The server decodes metadata as ObjectMeta, and does not prune it by the CRD.
  const declared = shape.properties?.metadata ?? {};
  const metadata = convertRule(declared, contextBelow({ ...context, prunes: false }, declared));
  return withResourceRules(converted, metadata, role);
}

function addFields({ keywords, conditions }: Rules, rule: Schema, context: ValueContext): void {
  const { shape } = context;
  if (rule.type && rule.type !== "object") return;
  const required = (rule.required ?? []).filter((name) => !isFilledIn(shape, name));
  // A server stores an empty `properties` as none, and a CRD should give the same bytes from there.
  if (rule.properties && Object.keys(rule.properties).length > 0) {
    keywords.properties = mapValues(rule.properties, (field, name) => {
      const own = fieldShape(shape, name);
      const below = contextBelow(context, own ?? {});
      if (isFilledIn(shape, name) && !holdsForDefault(field, below)) required.push(name);
      const isDropped = fateOfNull(context, own) === "dropped";
      const isNeeded = isDropped && required.includes(name);
      const converted = convertMember(field, below, isDropped && !isNeeded);
      return isNeeded ? refusingNull(converted, below.shape) : converted;
    });
  }
  if (required.length > 0) keywords.required = required;

  // Naming a field under `properties` would exempt it from `additionalProperties`.
  const unlisted = required.filter((name) => !declaredField(rule, name));
  const nonNull = hasFields(context, unlisted).properties;
  if (nonNull && rule.additionalProperties === undefined) keywords.properties = { ...keywords.properties, ...nonNull };
  else if (nonNull) conditions.push({ properties: nonNull });

  const value = mapValue(rule);
  const valueShape = mapValue(shape);
  if (value) {
    const vanishes = fateOfNull(context, valueShape) === "dropped";
    keywords.additionalProperties = convertMember(value, contextBelow(context, valueShape ?? {}), vanishes);
  } else if (rule === shape && (shape.type === "object" || (!shape.type && shape.properties))) {
    const others = othersAt(context);
    if (others !== undefined) keywords.additionalProperties = others;
  }
}

function addBranches({ conditions }: Rules, rule: Schema, context: ValueContext): void {
  if (!rule.allOf && !rule.anyOf && !rule.oneOf && !rule.not) return;
  const isIntOrString = context.shape["x-kubernetes-int-or-string"] === true;
  const convert = (branch: Schema): Schema => convertRule(branch, context);

  for (const branch of rule.allOf?.map(convert) ?? []) if (Object.keys(branch).length > 0) conditions.push(branch);
  if (rule.anyOf && !(isIntOrString && spellsIntOrString(rule.anyOf)))
    conditions.push({ anyOf: rule.anyOf.map(convert), ...choiceMessage(rule.anyOf, "At least") });
  // A branch that is more lenient than the server's could match where the server's does not, and so reject.
  if (rule.oneOf) {
    const { branches, isExact } = convertBranches(rule.oneOf, context);
    conditions.push({ [isExact ? "oneOf" : "anyOf"]: branches, ...choiceMessage(rule.oneOf, "Exactly") });
  }
  if (rule.not) {
    const { branches, isExact } = convertBranches([rule.not], context);
    if (isExact) conditions.push({ not: branches[0] });
  }
}

function convertBranches(rules: readonly Schema[], context: ValueContext): { branches: Schema[]; isExact: boolean } {
  const before = context.loosened.count;
  const branches = rules.map((rule) => convertRule(rule, context));
  return { branches, isExact: context.loosened.count === before };
}

/** Most choices only name fields, and can be put in a sentence. */
function choiceMessage(branches: Schema[], quantity: string): Schema {
  const onlyRequires = ({ required, properties = {}, ...rest }: Schema): boolean =>
    Boolean(required?.length) && [rest, ...Object.values(properties)].every((part) => Object.keys(part).length === 0);
  if (!branches.every(onlyRequires)) return {};
  const choices = branches.map(({ required = [] }) => required.join(" with ")).join(", ");
  return { "x-kubeschemas-message": `${quantity} one of these must be set: ${choices}.` };
}
