import type { FieldPath } from "../../base/path.js";
import { remembered } from "../../base/sharing.js";
import {
  enclosingMeta,
  fieldOf,
  isResource,
  type Props,
  type SchemaNode,
  spellsIntOrString,
} from "../../facts/crd/props.js";
import { checkKeywords, checkMergeTypes } from "./keywords.js";
import type { ReportFault } from "./report.js";

// A CRD's schema must be "structural": every value has one type, which no branch of `oneOf` or the like changes.

const PRESERVES = "x-kubernetes-preserve-unknown-fields";
const EMBEDDED = "x-kubernetes-embedded-resource";
const INT_OR_STRING = "x-kubernetes-int-or-string";

export function checkStructure(node: SchemaNode, report: ReportFault): void {
  const { schema, path } = node;
  checkKeywords(schema, path, report);
  checkType(node, report);
  checkMergeTypes(schema, path, report);
  if (isResource(node)) checkResource(node, report);
  if (schema[EMBEDDED] && enclosingMeta(node))
    report([...path, EMBEDDED], "cannot be true within a resource's apiVersion, kind or metadata");
  for (const [branch, steps] of branchesOf(schema)) {
    if (!isIntOrStringBranch(schema, steps))
      checkBranch(branch, [...path, ...steps], report, steps.join() === "allOf,0");
  }
}

/** Whether a schema has no fault of its own at any place below the root. */
export const isSoundAnywhere = remembered((schema: Props): boolean => {
  let isSound = !schema[EMBEDDED];
  checkStructure({ schema, path: [], parent: { schema: {}, path: [] } }, () => {
    isSound = false;
  });
  return isSound;
});

function checkType({ schema, path, parent }: SchemaNode, report: ReportFault): void {
  const { type } = schema;
  const mayLackType = (schema[INT_OR_STRING] || schema[PRESERVES]) && !schema[EMBEDDED];
  if (!type && !mayLackType && !("$ref" in schema))
    report([...path, "type"], "is required, since a CRD's schema must be structural", "missing-field");
  if (type && type !== "object" && isResource({ schema, path, parent }))
    report([...path, "type"], `must be object ${parent ? "for an embedded resource" : "at the root"}`);
  if (type === "array" && !schema.items && !schema.hasTupleItems)
    report([...path, "items"], "is required beside `type: array`", "missing-field");
  for (const keyword of [PRESERVES, EMBEDDED]) {
    if (schema[INT_OR_STRING] && schema[keyword])
      report([...path, keyword], `cannot stand beside \`${INT_OR_STRING}\``);
  }
}

const RESOURCE_FIELD_TYPES = { apiVersion: "string", kind: "string", metadata: "object" };

function checkResource({ schema, path, parent }: SchemaNode, report: ReportFault): void {
  if (schema.additionalProperties !== undefined)
    report([...path, "additionalProperties"], `cannot be used ${parent ? "in an embedded resource" : "at the root"}`);
  for (const [name, type] of Object.entries(RESOURCE_FIELD_TYPES)) {
    const field = fieldOf(schema, name);
    if (field && field.type !== type) report([...path, "properties", name, "type"], `must be ${type} for \`${name}\``);
  }
  if (schema[EMBEDDED] && !schema[PRESERVES] && !schema.properties)
    report([...path, EMBEDDED], `needs \`properties\`, or \`${PRESERVES}: true\``);
  if (parent) return;
  if (schema.nullable) report([...path, "nullable"], "cannot be true at the root");
  checkRootMetadata(fieldOf(schema, "metadata") ?? {}, [...path, "properties", "metadata"], report);
}

function checkRootMetadata(metadata: Props, path: FieldPath, report: ReportFault): void {
  const message = "cannot be set: of a resource's metadata, a CRD may only restrict `name` and `generateName`";
  for (const keyword of Object.keys(metadata)) {
    if (!["type", "default", "properties", "example", "externalDocs"].includes(keyword))
      report([...path, keyword], message);
  }
  for (const name of Object.keys(metadata.properties ?? {})) {
    if (name !== "name" && name !== "generateName") report([...path, "properties", name], message);
  }
}

const ALLOWED_BESIDE_STATUS = new Set([
  ..."description type format title required items properties externalDocs example pattern uniqueItems".split(" "),
  ..."minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems".split(" "),
  PRESERVES,
  "x-kubernetes-validations",
]);

/** The server checks a status by `properties.status` alone, so it refuses what could speak of the status elsewhere. */
export function checkRootBesideStatus({ schema, path }: SchemaNode, report: ReportFault): void {
  for (const keyword of Object.keys(schema)) {
    if (!ALLOWED_BESIDE_STATUS.has(keyword))
      report([...path, keyword], "cannot be used at the root of a version with the status subresource");
  }
}

/** Each branch, and the steps that lead to it. */
function branchesOf(schema: Props): [Props, FieldPath][] {
  const branches: [Props, FieldPath][] = schema.not ? [[schema.not, ["not"]]] : [];
  for (const keyword of ["allOf", "anyOf", "oneOf"] as const) {
    for (const [at, branch] of schema[keyword]?.entries() ?? []) branches.push([branch, [keyword, at]]);
  }
  return branches;
}

/** The one choice whose branches may have a type. It may also stand in the first branch of `allOf`. */
const isIntOrStringBranch = ({ anyOf = [] }: Props, [keyword]: FieldPath): boolean =>
  keyword === "anyOf" && spellsIntOrString(anyOf);

const NOT_IN_BRANCH = /^(type|additionalProperties|default|title|description|nullable|x-kubernetes-.*)$/;

function checkBranch(branch: Props, path: FieldPath, report: ReportFault, maySpellIntOrString = false): void {
  checkKeywords(branch, path, report);
  for (const keyword of Object.keys(branch)) {
    if (NOT_IN_BRANCH.test(keyword))
      report(
        [...path, keyword],
        "cannot be set within allOf, anyOf, oneOf or not, since the schema must be structural",
      );
  }
  if (fieldOf(branch, "metadata"))
    report([...path, "properties", "metadata"], "cannot be named within allOf, anyOf, oneOf or not");
  for (const [inner, steps] of branchesOf(branch)) {
    if (!(maySpellIntOrString && isIntOrStringBranch(branch, steps))) checkBranch(inner, [...path, ...steps], report);
  }
  if (branch.items) checkBranch(branch.items, [...path, "items"], report);
  for (const [name, field] of Object.entries(branch.properties ?? {}))
    checkBranch(field, [...path, "properties", name], report);
}

/** A field that a branch names must be declared outside it too. The server looks only at the root's branches. */
export function checkBranchesDeclared(root: SchemaNode, report: ReportFault): void {
  function visit(branch: Props, declared: Props | undefined, path: FieldPath): void {
    if (!declared) {
      report(path, "must also be declared outside allOf, anyOf, oneOf and not");
      return;
    }
    for (const [inner, steps] of branchesOf(branch)) visit(inner, declared, [...path, ...steps]);
    if (branch.items) visit(branch.items, declared.items, [...path, "items"]);
    for (const [name, field] of Object.entries(branch.properties ?? {}))
      visit(field, fieldOf(declared, name), [...path, "properties", name]);
  }
  for (const [branch, steps] of branchesOf(root.schema)) visit(branch, root.schema, [...root.path, ...steps]);
}
