import { isRecord } from "../../base/json.js";
import type { FieldPath } from "../../base/path.js";
import { listOf, type Props, recordOf, textOf } from "../../facts/crd/props.js";
import { schemaAtPath, stepsOf } from "./json-path.js";
import { checkLowerName } from "./names.js";
import type { ReportFault } from "./report.js";

type Version = Record<string, unknown>;

/** What the server asks of `spec.versions`, but for their schemas. */
export function checkVersions(versions: readonly Version[], report: ReportFault): void {
  const stored = [...versions.keys()].filter((at) => versions[at]?.storage === true);
  if (stored.length === 0) report(["spec", "versions"], "must have one version with `storage: true`");
  for (const at of stored.slice(1))
    report(
      ["spec", "versions", at, "storage"],
      `can be true for only one version, and is for ${versions[stored[0] ?? 0]?.name}`,
    );
  for (const [at, version] of versions.entries()) {
    const path = ["spec", "versions", at];
    checkLowerName(textOf(version.name), [...path, "name"], report);
    if (versions.findIndex(({ name }) => name === version.name) < at)
      report(path, "has the name of an earlier version");
    const fault = typeof version.deprecationWarning === "string" && warningFault(version.deprecationWarning, version);
    if (fault) report([...path, "deprecationWarning"], fault);
    const { scale } = recordOf(version.subresources);
    if (isRecord(scale)) checkScale(scale, [...path, "subresources", "scale"], report);
    for (const [position, column] of listOf(version.additionalPrinterColumns).entries())
      checkColumn(recordOf(column), [...path, "additionalPrinterColumns", position], report);
  }
}

function warningFault(warning: string, { deprecated }: Version): string | undefined {
  if (deprecated !== true) return "needs `deprecated: true`";
  if (warning === "") return "cannot be empty";
  if (new TextEncoder().encode(warning).length > 256) return "must be at most 256 bytes";
  return /(?! )[\p{Cc}\p{Cf}\p{Co}\p{Z}]/u.test(warning)
    ? "must have only printable characters, on one line"
    : undefined;
}

const SCALE_PATHS: [member: string, starts: string[]][] = [
  ["specReplicasPath", [".spec."]],
  ["statusReplicasPath", [".status."]],
  ["labelSelectorPath", [".spec.", ".status."]],
];

function checkScale(scale: Record<string, unknown>, path: FieldPath, report: ReportFault): void {
  for (const [member, starts] of SCALE_PATHS) {
    const given = textOf(scale[member]);
    const isLeftOut = given === "" && member === "labelSelectorPath";
    if (!isLeftOut && !starts.some((start) => given.startsWith(start)))
      report([...path, member], `must be a path that starts with \`${starts.join("` or `")}\``);
  }
}

const COLUMN_TYPES = ["string", "integer", "number", "boolean", "date"];
const COLUMN_FORMATS = ["int32", "int64", "float", "double", "byte", "date", "date-time", "password"];

function checkColumn(column: Record<string, unknown>, path: FieldPath, report: ReportFault): void {
  const format = textOf(column.format);
  if (!textOf(column.name)) report([...path, "name"], "is required", "missing-field");
  if (!COLUMN_TYPES.includes(textOf(column.type)))
    report([...path, "type"], `must be one of ${COLUMN_TYPES.join(", ")}`);
  if (format && !COLUMN_FORMATS.includes(format))
    report([...path, "format"], `must be one of ${COLUMN_FORMATS.join(", ")}`);
  if (!textOf(column.jsonPath).startsWith(".")) report([...path, "jsonPath"], "must be a path that starts with `.`");
}

const MOST_SELECTABLE_FIELDS = 8;

export function checkSelectableFields(fields: unknown, root: Props, path: FieldPath, report: ReportFault): void {
  const paths = listOf(fields).map((field) => textOf(recordOf(field).jsonPath));
  for (const [at, jsonPath] of paths.entries()) {
    const fault = paths.indexOf(jsonPath) < at ? "is given twice" : selectableFault(jsonPath, root);
    if (fault) report([...path, at, "jsonPath"], fault);
  }
  if (new Set(paths).size > MOST_SELECTABLE_FIELDS) report(path, `must have at most ${MOST_SELECTABLE_FIELDS} items`);
}

function selectableFault(jsonPath: string, root: Props): string | undefined {
  const steps = jsonPath.includes("[") ? undefined : stepsOf(jsonPath);
  if (!steps?.length) return "must be a path such as `.spec.color`, with no brackets";
  if (steps[0] === "metadata") return "cannot point into `metadata`";
  const field = schemaAtPath(root, steps);
  if (!field) return "names no field of the schema";
  const isScalar = ["string", "boolean", "integer"].includes(field.type ?? "");
  return isScalar ? undefined : "must point at a string, a boolean or an integer";
}
