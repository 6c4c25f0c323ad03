import type { FieldPath } from "../../base/path.js";
import { parseRequestUri } from "../../facts/crd/go-url.js";
import { listOf, recordOf, textOf } from "../../facts/crd/props.js";
import { LABEL, SUBDOMAIN } from "../../facts/grammars.js";
import type { ReportFault } from "./report.js";

const LOWER_NAME = new RegExp(`^(?=[a-z].{0,62}$)${LABEL}$`);
const GROUP = new RegExp(`^(?=.{1,253}$)${LABEL}\\.${SUBDOMAIN}$`);

/** A DNS-1035 label, as a plural or a version is. */
export function checkLowerName(name: string, path: FieldPath, report: ReportFault): void {
  if (name === "") report(path, "is required", "missing-field");
  else if (!LOWER_NAME.test(name))
    report(path, "must be up to 63 lower-case letters, digits and inner '-', starting with a letter");
}

/** The names of a CRD, of its group and of its kind. */
export function checkNames(
  metadata: Record<string, unknown>,
  spec: Record<string, unknown>,
  report: ReportFault,
): void {
  const names = recordOf(spec.names);
  const [group, plural] = [textOf(spec.group), textOf(names.plural)];
  const path = ["spec", "names"];
  if (!GROUP.test(group)) report(["spec", "group"], "must be a lower-case domain name with at least one dot");
  checkLowerName(plural, [...path, "plural"], report);
  if (textOf(names.singular)) checkLowerName(textOf(names.singular), [...path, "singular"], report);
  for (const list of ["shortNames", "categories"]) {
    for (const [at, name] of listOf(names[list]).entries()) checkLowerName(textOf(name), [...path, list, at], report);
  }
  checkKinds(textOf(names.kind), textOf(names.listKind), report);
  if (GROUP.test(group) && LOWER_NAME.test(plural)) checkOwnName(metadata, `${plural}.${group}`, report);
  checkApproval(group, recordOf(metadata.annotations), report);
}

function checkKinds(kind: string, listKind: string, report: ReportFault): void {
  const form = "must be up to 63 letters, digits and inner '-', starting with a letter";
  if (!LOWER_NAME.test(kind.toLowerCase())) report(["spec", "names", "kind"], form);
  else if (!listKind && `${kind}List`.length > 63)
    report(["spec", "names", "kind"], 'must be at most 59 characters, since `listKind` defaults to it and "List"');
  if (listKind && !LOWER_NAME.test(listKind.toLowerCase())) report(["spec", "names", "listKind"], form);
  else if (listKind && listKind === kind) report(["spec", "names", "listKind"], "must differ from `kind`");
}

function checkOwnName(metadata: Record<string, unknown>, wanted: string, report: ReportFault): void {
  if (metadata.name !== wanted) report(["metadata", "name"], `must be \`${wanted}\`: the plural, a dot and the group`);
  else if (textOf(metadata.generateName) && metadata.generateName !== wanted)
    report(["metadata", "generateName"], "cannot be used for a CRD, whose name is fixed");
}

const APPROVAL = "api-approved.kubernetes.io";

/** The groups of Kubernetes itself need a link to their review. */
function checkApproval(group: string, annotations: Record<string, unknown>, report: ReportFault): void {
  if (!/(^|\.)(k8s|kubernetes)\.io$/.test(group)) return;
  const approval = textOf(annotations[APPROVAL]);
  const link = parseRequestUri(approval);
  if (approval.startsWith("unapproved") || (link?.scheme && link.host)) return;
  const message = `must be a URL, or start with "unapproved", since the group ${group} belongs to Kubernetes`;
  report(["metadata", "annotations", APPROVAL], message, approval ? "bad-value" : "missing-field");
}
