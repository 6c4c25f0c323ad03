import { type FieldPath, formatPath, isWithin } from "../base/path.js";
import type { CheckContext } from "../check/context.js";
import { checkDocument } from "../check/document.js";
import { hasName } from "../check/duplicates.js";
import { findServed } from "../check/resource.js";
import type { Finding, ResourceResult } from "../check/results.js";
import type { Circumstances } from "../check/subject.js";
import type { Manifest } from "../inputs/manifest.js";
import { isKustomization } from "../inputs/other-files.js";
import { asksToBeRecreated } from "../inputs/recreated.js";
import { scrambled } from "../inputs/scrambling.js";
import { withGitopsHints } from "./hints.js";
import type { CheckSettings } from "./options.js";
import { withMore, without } from "./revise.js";
import { secretPaths, withoutSecrets } from "./secrets.js";

/** A manifest's result, before it is held against those beside it. */
export interface Checked {
  type: "checked";
  result: ResourceResult;
  /** Within which it needs an identity of its own. Undefined if it needs none. */
  scope: string | undefined;
}

/** Checks a manifest, as a change to `previous` if there is one. */
export async function checkItself(
  manifest: Manifest,
  previous: Manifest | undefined,
  context: CheckContext,
  settings: CheckSettings,
): Promise<Checked> {
  const { document, scope } = manifest;
  if (isKustomization(document)) {
    const { checkKustomization } = await import("./kustomizations.js");
    return { type: "checked", result: await checkKustomization(document, context), scope: undefined };
  }
  const result = await checkResource(manifest, previous, context, settings);
  return { type: "checked", result, scope: hasName(document) ? scope : undefined };
}

async function checkResource(
  manifest: Manifest,
  previous: Manifest | undefined,
  context: CheckContext,
  settings: CheckSettings,
): Promise<ResourceResult> {
  const document = settings.variant === "strict" ? manifest.document : { ...manifest.document, duplicateKeys: [] };
  const secret = [...secretPaths(manifest), ...(previous ? secretPaths(previous) : [])];
  const apply = manifest.apply ?? (asksToBeRecreated(document.value) ? { replaces: true } : undefined);
  const circumstances: Circumstances = {
    unresolved: manifest.unknown,
    previous: previous?.document.value,
    previousUnresolved: previous && [...(previous.unknown ?? []), ...(manifest.ignoredFields ?? [])],
    secret,
    apply: settings.apply ? { ...apply, way: settings.apply } : apply,
    namespace: manifest.namespace,
  };
  const checkCopy = (): Promise<ResourceResult> =>
    checkDocument({ ...document, value: scrambled(document.value, secret) }, context, {
      ...circumstances,
      previous: scrambled(circumstances.previous, secret),
    });
  const checked = await withoutSecrets(await checkDocument(document, context, circumstances), secret, checkCopy);
  const result = excused(previous ? await doubtingBase(checked, previous, context) : checked, manifest);
  return withMore(result, [
    ...(await controllerRemarks(manifest, result, context)),
    ...uncheckedFields(manifest, result),
  ]);
}

function excused(result: ResourceResult, { excuses, document }: Manifest): ResourceResult {
  if (excuses) return without(result, [...result.findings, ...result.warnings].filter(excuses));
  if (result.findings.length === 0) return result;
  return { ...result, findings: withGitopsHints(result.findings, document.value) };
}

/** A change may mend the very value that the server refused, so that it never stored the base's. */
async function doubtingBase(
  result: ResourceResult,
  previous: Manifest,
  context: CheckContext,
): Promise<ResourceResult> {
  const immutable = result.findings.filter(({ code }) => code === "immutable-field");
  if (immutable.length === 0) return result;
  const { findings } = await checkDocument(previous.document, context, { unresolved: previous.unknown });
  const refused = findings.flatMap(({ path, related = [] }) => [path, ...related.map((each) => each.path)]);
  const isInside = (path: string, outer: string): boolean =>
    [".", "["].some((mark) => `${path}.`.startsWith(outer + mark));
  const doubted = immutable.filter(({ path }) =>
    refused.some((other) => isInside(path, other) || isInside(other, path)),
  );
  const doubt = "the base's value is invalid, so the cluster may never have held it";
  const warnings = doubted.map(
    (each): Finding => ({ ...each, code: "risky-change", message: `${each.message} (${doubt})` }),
  );
  return withMore(without(result, doubted), warnings);
}

async function controllerRemarks(
  manifest: Manifest,
  { apiVersion, kind }: ResourceResult,
  context: CheckContext,
): Promise<Finding[]> {
  const { findings = [], warnings = [], ifNamespaced } = manifest;
  const lacksNamespace =
    ifNamespaced && apiVersion && kind && (await findServed({ apiVersion, kind }, context))?.scope === "Namespaced";
  return [...findings, ...warnings, ...(lacksNamespace ? [ifNamespaced] : [])];
}

/** Each field that lacks a variable, and the first that is encrypted. No rule is lost on a Secret's own values. */
function uncheckedFields(manifest: Manifest, result: ResourceResult): Finding[] {
  if (!manifest.unknown && !manifest.unset) return [];
  const { document, findings = [] } = manifest;
  const isTold = (path: FieldPath): boolean => findings.some((finding) => finding.path === formatPath(path));
  const unknown = (manifest.unknown ?? []).filter((path) => !isTold(path));
  const unset = (manifest.unset ?? []).filter(({ path }) => !isTold(path));
  const { file, apiVersion, kind, name, namespace } = result;
  const unchecked = (path: FieldPath, message: string): Finding => {
    const place = { file, ...document.locate(path), apiVersion, kind, name, namespace };
    return { ...place, path: formatPath(path), code: "unchecked", message: `is unchecked: ${message}` };
  };
  const accounted = [...unset.map(({ path }) => path), ...(kind === "Secret" ? [["data"], ["stringData"]] : [])];
  const hidden = unknown.filter((path) => !accounted.some((each) => isWithin(path, each)));
  const others = hidden.length > 1 ? `, like ${hidden.length - 1} more` : "";
  return [
    ...unset.map(({ path, name }) => unchecked(path, `the variable ${name} has no known value; --var gives one`)),
    ...hidden.slice(0, 1).map((path) => unchecked(path, `only the deploy knows its value${others}`)),
  ];
}
