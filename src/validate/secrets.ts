import { isRecord } from "../base/json.js";
import { type FieldPath, isWithin, textAt, valueAt, valuesIn } from "../base/path.js";
import { decodeText, fromBase64 } from "../base/text.js";
import type { Finding, ResourceName, ResourceResult } from "../check/results.js";
import type { Manifest } from "../inputs/manifest.js";
import { commonWords, MASK } from "../inputs/scrambling.js";

// What keeps a Secret's values out of every report.

/** Any other field of a Secret may hold a value, if only by a slip in its spelling or its indentation. */
const OPEN_FIELDS = ["apiVersion", "kind", "metadata", "type", "immutable"];
const LAST_APPLIED = ["metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration"];

const SECRET_MARK = /\b(kind["']?\s*:\s*["']?Secret|stringData|secretGenerator)\b/;

/** The values that a Secret holds, or that came from one. */
export const secretPaths = ({ document, secret = [] }: Manifest): FieldPath[] => [...heldBy(document.value), ...secret];

function heldBy(value: unknown): FieldPath[] {
  if (!isRecord(value) || value.kind !== "Secret") return [];
  return [...Object.keys(value).flatMap((field) => (OPEN_FIELDS.includes(field) ? [] : [[field]])), LAST_APPLIED];
}

/** The texts that a manifest's secret values hold, in base64 and decoded. */
export function secretTexts(manifest: Manifest): string[] {
  const { value } = manifest.document;
  const values = secretPaths(manifest).flatMap((path) => [...valuesIn(valueAt(value, path), path)]);
  return values.flatMap(([[field], text]) => {
    if (typeof text !== "string" || text === "") return [];
    return field === "data" ? [text, decodeText(fromBase64(text))] : [text];
  });
}

/** Where a Secret has its source: inside a set, a chart's values or a patch, or as a value that is one of `texts`. */
export function secretSources(manifest: Manifest, texts: ReadonlySet<string>): FieldPath[] {
  return [...valuesIn(manifest.document.value)].flatMap(([path, value]): FieldPath[] => {
    if (typeof value === "string") return texts.has(value) || SECRET_MARK.test(value) ? [path] : [];
    if (textAt(value, "target", "kind") === "Secret") return [[...path, "patch"]];
    // A reference to a Secret has a kind too, but no metadata.
    return valueAt(value, ["metadata"]) ? heldBy(value).map((inner) => [...path, ...inner]) : [];
  });
}

/** A resource's name and namespace may be made of a variable too. */
export function maskedName({ name, namespace }: ResourceName, secret: readonly FieldPath[]): ResourceName {
  const isSecret = (field: string): boolean => secret.some((path) => isWithin(["metadata", field], path));
  return {
    name: name && (isSecret("name") || isSecret("generateName") ? MASK : name),
    namespace: namespace && (isSecret("namespace") ? MASK : namespace),
  };
}

/**
 * Keeps only the words that do not depend on a secret: those that the result for a scrambled copy has too. So it
 * holds for any rule, also for a CRD's or a policy's own message, however that cuts or quotes a value.
 */
export async function withoutSecrets(
  result: ResourceResult,
  secret: readonly FieldPath[],
  checkCopy: () => Promise<ResourceResult>,
): Promise<ResourceResult> {
  if (secret.length === 0) return result;
  const name = maskedName(result, secret);
  const hasRemarks = result.findings.length + result.warnings.length + result.unchecked.length > 0;
  const copy = hasRemarks ? await checkCopy() : result;
  const masked = (findings: Finding[], others: Finding[]): Finding[] =>
    findings.map((finding) => {
      const alike = others.filter(({ path, code }) => path === finding.path && code === finding.code);
      const other = alike.find(({ message }) => message === finding.message) ?? alike[0];
      return { ...finding, ...name, message: other ? commonWords(finding.message, other.message) : WITHHELD };
    });
  return {
    ...result,
    ...name,
    findings: masked(result.findings, copy.findings),
    warnings: masked(result.warnings, copy.warnings),
    unchecked: masked(result.unchecked, copy.unchecked),
  };
}

const WITHHELD = "breaks a rule; which one is not told, since that depends on a Secret's value";

/**
 * The line of a finding, unless it may show a secret. The text decides, since a file may not parse: a line is left
 * out if its document is, holds, patches or generates a Secret, or if it is in an env file.
 */
export function shownLine({ file, line, kind }: Finding, lines: readonly string[]): string | undefined {
  if (kind === "Secret" || /\.env(\.|$)/.test(file)) return undefined;
  const isSeparator = (text: string): boolean => text.startsWith("---");
  const start = lines.slice(0, line).findLastIndex(isSeparator) + 1;
  const length = lines.slice(line).findIndex(isSeparator);
  const document = lines.slice(start, length < 0 ? undefined : line + length);
  return document.some((text) => SECRET_MARK.test(text)) ? undefined : lines[line - 1];
}
