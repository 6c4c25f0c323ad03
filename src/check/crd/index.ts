import { minorNumber } from "../../api/versions.js";
import { isRecord } from "../../base/json.js";
import { type FieldPath, formatPath } from "../../base/path.js";
import { remembered } from "../../base/sharing.js";
import { listOf, membersOf, nodesFrom, type Props, readProps, recordOf } from "../../facts/crd/props.js";
import type { Problem } from "../problem.js";
import { checkConversion } from "./conversion.js";
import { checkDefault, checkPlaceOfDefault } from "./defaults.js";
import { checkNames } from "./names.js";
import type { ReportFault } from "./report.js";
import { checkBranchesDeclared, checkRootBesideStatus, checkStructure, isSoundAnywhere } from "./structural.js";
import { checkSelectableFields, checkVersions } from "./versions.js";

/** Earlier releases drop these members unless a feature gate is on. */
const RULES_SINCE = 25;
const SELECTABLE_FIELDS_SINCE = 31;

/**
 * What the server refuses in a CustomResourceDefinition of apiextensions.k8s.io/v1, and the warning `costly-rule`.
 * `release` is a name such as "v1.33.12". Without one, CEL's newest libraries are allowed.
 */
export async function crdProblems(crd: unknown, release?: string): Promise<Problem[]> {
  const { apiVersion, metadata, spec } = recordOf(crd);
  if (apiVersion !== "apiextensions.k8s.io/v1" || !isRecord(spec)) return [];
  const problems = new Map<string, Problem>();
  const report: ReportFault = (path, message, code = "bad-value") => {
    const key = `${formatPath(path)} ${code}`;
    if (!problems.has(key)) problems.set(key, { path, code, message });
  };

  checkNames(recordOf(metadata), spec, report);
  if (spec.scope !== "Namespaced" && spec.scope !== "Cluster")
    report(["spec", "scope"], "must be Namespaced or Cluster");
  if (spec.preserveUnknownFields === true)
    report(
      ["spec", "preserveUnknownFields"],
      "cannot be true; write `x-kubernetes-preserve-unknown-fields` in the schema",
    );
  if (isRecord(spec.conversion)) checkConversion(spec.conversion, report);
  const versions = listOf(spec.versions).map(recordOf);
  checkVersions(versions, report);
  for (const [at, version] of versions.entries())
    await checkSchemaOf(version, ["spec", "versions", at], minorNumber(release ?? "") || undefined, report);
  return [...problems.values()];
}

/** Whether a member, or one below it, has a fault, or has something that the server judges by its place. */
const needsChecking = remembered(
  (schema: Props): boolean =>
    schema.default !== undefined ||
    schema["x-kubernetes-validations"] !== undefined ||
    !isSoundAnywhere(schema) ||
    membersOf(schema).some(([member]) => needsChecking(member)),
);

async function checkSchemaOf(
  version: Record<string, unknown>,
  path: FieldPath,
  minor: number | undefined,
  report: ReportFault,
): Promise<void> {
  const has = (since: number): boolean => minor === undefined || minor >= since;
  const raw = recordOf(version.schema).openAPIV3Schema;
  if (!isRecord(raw)) {
    report([...path, "schema"], "must have an `openAPIV3Schema`", "missing-field");
    return;
  }
  const root = { schema: readProps(raw), path: [...path, "schema", "openAPIV3Schema"] };
  if (has(SELECTABLE_FIELDS_SINCE))
    checkSelectableFields(version.selectableFields, root.schema, [...path, "selectableFields"], report);

  const nodes = nodesFrom(root, needsChecking);
  let isSound = true;
  const reportUnsound: ReportFault = (...fault) => {
    isSound = false;
    report(...fault);
  };
  if (isRecord(recordOf(version.subresources).status)) checkRootBesideStatus(root, report);
  checkBranchesDeclared(root, reportUnsound);
  for (const node of nodes) {
    if (!node.parent || !isSoundAnywhere(node.schema)) checkStructure(node, reportUnsound);
    checkPlaceOfDefault(node, reportUnsound);
  }
  // Like the server, go on to rules and defaults only with a sound schema: they would tell of its faults again.
  if (!isSound) return;

  const ruled = has(RULES_SINCE) ? nodes.filter(({ schema }) => schema["x-kubernetes-validations"]) : [];
  // CEL takes longer to load than all the rest, and many CRDs need none.
  const cel = ruled.length > 0 ? await import("./validation-rules.js") : undefined;
  for (const node of ruled) cel?.checkValidationRules(node, minor, report);
  for (const node of nodes) checkDefault(node, cel?.checkRulesOfValue, report);
}
