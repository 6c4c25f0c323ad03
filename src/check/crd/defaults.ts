import { mapValues } from "../../base/json.js";
import { remembered } from "../../base/sharing.js";
import { formatGrammar } from "../../facts/crd/formats.js";
import { ancestorsOf, enclosingMeta, mapValueOf, type Props, type SchemaNode } from "../../facts/crd/props.js";
import { goPatterns } from "../../schema/go-patterns.js";
import { Matcher } from "../../schema/matcher.js";
import { PatternLimit } from "../../schema/pattern-size.js";
import type { JsonType, RenderedSchema } from "../../schema/types.js";
import type { Problem } from "../problem.js";
import { checkSchema } from "../schema/check.js";
import type { ReportFault } from "./report.js";

type RuleChecker = typeof import("../cel-rules.js").checkRulesOfValue;

const isMapValue = ({ path, name }: SchemaNode): boolean =>
  name === undefined && path.at(-1) === "additionalProperties";

/** Where the server takes no default at all. */
export function checkPlaceOfDefault(node: SchemaNode, report: ReportFault): void {
  const meta = node.schema.default === undefined ? undefined : enclosingMeta(node);
  if (!meta) return;
  const path = [...node.path, "default"];
  const withinMeta = [node, ...ancestorsOf(node)].filter((each) => each.path.length > meta.path.length);
  if (!meta.parent?.parent) report(path, `cannot be set in the resource's own \`${meta.name}\``);
  else if (withinMeta.some(isMapValue)) report(path, "cannot be set for the values of a map in `metadata`");
}

/** The server holds a default to its schema as it is written: it fills in no other default, and drops no null. */
export function checkDefault(node: SchemaNode, checkRules: RuleChecker | undefined, report: ReportFault): void {
  const { schema, path } = node;
  // It does not look at the defaults below a map.
  if (schema.default === undefined || [node, ...ancestorsOf(node)].some(isMapValue)) return;
  for (const problem of faultsOfDefault(schema, enclosingMeta(node) ? "never" : "here", checkRules))
    report([...path, "default", ...problem.path], `the default does not fit its own schema: ${problem.message}`);
}

const faultsOfDefault = remembered(
  (schema: Props, pruning: Pruning, checkRules: RuleChecker | undefined): Problem[] => {
    const rules = valueRules(schema, pruning);
    const matcher = new Matcher(rules, goPatterns);
    const problems = schemaProblems(matcher, schema.default);
    const broken = checkRules?.(rules, schema.default, problems).filter(({ code }) => code === "cel-rule") ?? [];
    return [...problems, ...broken];
  },
  (pruning, checkRules) => `${pruning} ${checkRules !== undefined}`,
);

function schemaProblems(matcher: Matcher, value: unknown): Problem[] {
  try {
    return checkSchema(matcher, value);
  } catch (error) {
    if (error instanceof PatternLimit) return [{ path: [], code: "bad-value", message: error.message }];
    throw error;
  }
}

/** Where unknown fields are refused. */
type Pruning = "here" | "below declared fields" | "never";

const COPIED = [
  ..."enum required minLength maxLength minItems maxItems minProperties maxProperties multipleOf".split(" "),
  ..."x-kubernetes-validations x-kubernetes-int-or-string x-kubernetes-list-type x-kubernetes-list-map-keys".split(" "),
  "x-kubernetes-embedded-resource",
];

/** A CRD's schema as the matcher reads it. */
function valueRules(schema: Props, pruning: Pruning): RenderedSchema {
  const copied = Object.fromEntries(COPIED.filter((keyword) => keyword in schema).map((each) => [each, schema[each]]));
  const branch = (each: Props): RenderedSchema => valueRules(each, "never");
  const isOpen = pruning !== "here" || schema["x-kubernetes-preserve-unknown-fields"] === true;
  const conditions: RenderedSchema = {
    allOf: [...(schema.allOf?.map(branch) ?? []), (formatGrammar(schema.format) ?? {}) as RenderedSchema],
    anyOf: schema.anyOf?.map(branch),
    oneOf: schema.oneOf?.map(branch),
    not: schema.not && branch(schema.not),
  };
  return {
    ...copied,
    type: typesOf(schema),
    pattern: schema.pattern,
    "x-kubeschemas-format": schema.format,
    ...bound(schema, "minimum", "exclusiveMinimum"),
    ...bound(schema, "maximum", "exclusiveMaximum"),
    ...memberRules(schema, pruning === "never" ? "never" : "here", isOpen),
    items: schema.items && valueRules(schema.items, isOpen && pruning !== "never" ? "below declared fields" : pruning),
    // The server tries no branch on a null.
    ...(schema.nullable ? { if: { type: "null" }, else: conditions } : conditions),
  };
}

/** The server checks no type for `x-kubernetes-int-or-string` here, unless `anyOf` spells it out. */
function typesOf({ type, nullable }: Props): JsonType[] | undefined {
  return type ? ([type, ...(nullable ? ["null"] : [])] as JsonType[]) : undefined;
}

/** The server compares an integer with the whole part of a bound. */
function bound(schema: Props, inclusive: string, exclusive: string): RenderedSchema {
  const limit = schema[inclusive];
  if (limit === undefined) return {};
  const isCut = typeof limit === "number" && Number.isInteger(schema.default) && !schema[exclusive];
  return { [schema[exclusive] ? exclusive : inclusive]: isCut ? Math.trunc(limit) : limit };
}

function memberRules(schema: Props, pruning: Pruning, isOpen: boolean): RenderedSchema {
  const isEmbedded = schema["x-kubernetes-embedded-resource"] === true;
  const value = mapValueOf(schema);
  const isClosed = schema.additionalProperties === false || (!isOpen && !schema.additionalProperties);
  const properties = mapValues(schema.properties ?? {}, (field, name) =>
    valueRules(field, isEmbedded && name === "metadata" ? "never" : pruning),
  );
  const additionalProperties = value ? valueRules(value, pruning) : isClosed ? false : undefined;
  if (!isEmbedded) return { ...(schema.properties && { properties }), additionalProperties };
  const named: RenderedSchema = { type: "string", minLength: 1 };
  return {
    properties: { apiVersion: named, kind: named, metadata: { type: ["object", "null"] }, ...properties },
    required: [...(schema.required ?? []), "apiVersion", "kind"],
    additionalProperties,
  };
}
