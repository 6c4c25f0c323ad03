import { minorOf } from "../api/versions.js";
import { formatPath, valueAt } from "../base/path.js";
import type { Position, YamlDocument, YamlFailure } from "../yaml/documents.js";
import type { Step } from "./context.js";
import { isRefusal, isWarning, type Problem, type Verdict } from "./problem.js";
import type { Finding, ResourceName, ResourceResult } from "./results.js";

/** A problem, and the positions of the steps at which it holds. */
interface Spanned {
  problem: Problem & { position?: Position };
  holds: number[];
}

/** Joins a document's verdicts at each step into findings that have a place in its file. */
export function resultOf(document: YamlDocument, verdicts: readonly Verdict[], steps: readonly Step[]): ResourceResult {
  const { origin: file } = document;
  const resource = nameOf(document.value);
  const { line, column } = document.locate([]);
  const names = steps.map(({ name }) => name ?? "");
  const duplicates = document.duplicateKeys.map(({ path, ...position }): Spanned => {
    const message = "is written twice in the same map";
    return { problem: { path, code: "duplicate-key", message, position }, holds: [...steps.keys()] };
  });
  const all = [...duplicates, ...acrossSteps(verdicts)]
    .map(
      ({ problem, holds }): Finding => ({
        file,
        ...(problem.position ?? locate(problem, document)),
        ...resource,
        path: formatPath(problem.path),
        code: problem.code,
        message:
          problem.code === "unknown-field"
            ? (fieldHistory(holds, names, verdicts) ?? problem.message)
            : problem.message,
        ...(problem.expected && { expected: problem.expected }),
        ...(steps.length > 1 && { releases: holds.map((step) => names[step] as string) }),
        ...(problem.related?.length && {
          related: problem.related.map((path) => ({ file, ...document.locate(path), path: formatPath(path) })),
        }),
      }),
    )
    .sort((a, b) => a.line - b.line || a.column - b.column);
  const findings = all.filter(isRefusal);
  const breaksAt = names.find((name) => findings.some(({ releases }) => releases?.includes(name)));
  return {
    type: "resource",
    file,
    line,
    column,
    apiVersion: resource.apiVersion,
    kind: resource.kind,
    name: resource.name,
    namespace: resource.namespace,
    status: findings.length > 0 ? "invalid" : verdicts.includes("waived") ? "waived" : "valid",
    findings,
    warnings: all.filter(isWarning),
    unchecked: all.filter(({ code }) => code === "unchecked"),
    ...(breaksAt && { breaksAt }),
  };
}

export function syntaxResult(file: string, { position, reason }: YamlFailure): ResourceResult {
  const finding: Finding = { file, ...position, path: "", code: "syntax", message: reason };
  return { type: "resource", file, ...position, status: "invalid", findings: [finding], warnings: [], unchecked: [] };
}

const OF_A_KEY: Problem["code"][] = ["unknown-field", "dropped-field", "bad-key"];

/** In a rendered manifest a value may come from another file than its key. An absent member leads to the key. */
const locate = ({ code, path }: Problem, document: YamlDocument): Position =>
  document.locate(OF_A_KEY.includes(code) ? [...path, ""] : path);

/** Two of these at one path are two findings, such as those of two policies. */
const MAY_REPEAT: Problem["code"][] = [
  "condition",
  "cel-rule",
  "unchecked",
  "policy",
  "limit-range",
  "pods-refused",
  "admission-warning",
];

/** A mistake that several releases reject is told once, in the words of the first. */
function acrossSteps(verdicts: readonly Verdict[]): Spanned[] {
  const spanned = new Map<string, Spanned>();
  for (const [step, verdict] of verdicts.entries()) {
    for (const problem of verdict === "waived" ? [] : verdict) {
      const mayRepeat = MAY_REPEAT.includes(problem.code);
      const key = `${formatPath(problem.path)} ${problem.code} ${mayRepeat ? problem.message : ""}`;
      const known: Spanned = spanned.get(key) ?? { problem, holds: [] };
      if (!known.holds.includes(step)) known.holds.push(step);
      spanned.set(key, known);
    }
  }
  return [...spanned.values()];
}

/** A field that a neighbouring step knows is no slip of the hand. */
function fieldHistory(holds: number[], names: readonly string[], verdicts: readonly Verdict[]): string | undefined {
  const [first = 0, last = 0] = [holds[0], holds.at(-1)];
  const knows = (verdict: Verdict | undefined): boolean =>
    Array.isArray(verdict) && !verdict.some(({ code }) => code === "not-served");
  if (knows(verdicts[first - 1])) return `this field was removed in ${minorOf(names[first] as string)}`;
  return knows(verdicts[last + 1])
    ? `unknown field until ${minorOf(names[last + 1] as string)}, which adds it`
    : undefined;
}

function nameOf(value: unknown): ResourceName {
  const text = (...path: string[]): string | undefined => {
    const found = valueAt(value, path);
    return typeof found === "string" && found !== "" ? found : undefined;
  };
  return {
    apiVersion: text("apiVersion"),
    kind: text("kind"),
    name: text("metadata", "name") ?? text("metadata", "generateName"),
    namespace: text("metadata", "namespace"),
  };
}
