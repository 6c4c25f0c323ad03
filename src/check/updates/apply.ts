import { leastJsonSize, stringifyJson } from "../../base/json.js";
import { type FieldPath, formatPath, isWithin, listAt, textAt, valueAt } from "../../base/path.js";
import { isRefusal, isWarning, type Problem } from "../problem.js";
import type { Pass, Subject } from "../subject.js";
import { badListItems, isDroppedSilently, isFromCrd, keptNulls } from "./server-side.js";

interface ApplyRule {
  summary: string;
  /** "unsaid" where nothing tells how the resource is applied. */
  ways: readonly ("server" | "client" | "unsaid")[];
  find(subject: Subject): Problem[];
}

const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
const MOST_ANNOTATION_BYTES = 256 * 1024;
/** JSON takes no more for each unit of `leastJsonSize`. The worst is a number of 25 characters, with its comma. */
const MOST_GROWTH = 26;

/** The size of the annotations once kubectl has added the whole manifest to them, if that is too large. */
function excessiveAnnotations({ value, namespace }: Subject): number | undefined {
  // Its own annotations count twice.
  if (2 * MOST_GROWTH * leastJsonSize(value) < MOST_ANNOTATION_BYTES) return undefined;
  const metadata = valueAt(value, ["metadata"]) as { annotations?: Record<string, unknown> } | undefined;
  const { [LAST_APPLIED]: _replaced, ...annotations } = metadata?.annotations ?? {};
  const json = stringifyJson({ ...value, metadata: { namespace, ...metadata, annotations } });
  const escaped = json.replace(/[<>&\u2028\u2029]/g, "\\u0000");
  const texts = [LAST_APPLIED, `${escaped}\n`, ...Object.entries(annotations).flat()];
  const bytes = new TextEncoder().encode(texts.join("")).length;
  return bytes > MOST_ANNOTATION_BYTES ? bytes : undefined;
}

function annotationSize(subject: Subject): Problem[] {
  const bytes = subject.apply?.replaces ? undefined : excessiveAnnotations(subject);
  if (bytes === undefined) return [];
  const message =
    `is too large for a client-side apply, whose copy of it brings the annotations to ${bytes} bytes ` +
    `of at most ${MOST_ANNOTATION_BYTES}; apply it on the server's side`;
  return [{ path: [], code: subject.apply?.way === "client" ? "cannot-apply" : "fails-later", message }];
}

/** A problem for a field of the metadata, if the manifest has it. */
function inMetadata(subject: Subject, field: string, problem: Omit<Problem, "path">): Problem[] {
  const path = ["metadata", field];
  return valueAt(subject.value, path) ? [{ path, ...problem }] : [];
}

export const APPLY_RULES: Record<string, ApplyRule> = {
  "apply-list-items": {
    summary: "Server-side apply refuses a null or a repeated key in a keyed list, such as a port or an env name.",
    ways: ["server"],
    find: badListItems,
  },
  "apply-custom-null": {
    summary: "Server-side apply refuses a null in a custom resource, unless the field is nullable or has a default.",
    ways: ["server"],
    find: keptNulls,
  },
  "apply-managed-fields": {
    summary: "Server-side apply refuses a manifest that has `managedFields`.",
    ways: ["server"],
    find: (subject) =>
      // The server does not see a list that it cannot read.
      listAt(subject.value, "metadata", "managedFields").includes(null)
        ? []
        : inMetadata(subject, "managedFields", {
            code: "cannot-apply",
            message: "is the server's own record, which server-side apply refuses; remove it",
          }),
  },
  "apply-uid": {
    summary: "A manifest with a `uid` can be applied only where that very object exists.",
    ways: ["server"],
    find: (subject) =>
      inMetadata(subject, "uid", {
        code: "risky-change",
        message: "lets an apply pass only where the object with this uid exists already; remove it",
      }),
  },
  "apply-generate-name": {
    summary: "An apply needs a `name`: only a create makes one from `generateName`.",
    ways: ["server", "client"],
    find: (subject) =>
      textAt(subject.value, "metadata", "name") || subject.apply?.replaces
        ? []
        : inMetadata(subject, "generateName", {
            code: "cannot-apply",
            message: "makes a name only on a create, and an apply needs one; set `name`",
          }),
  },
  "apply-annotation-size": {
    summary: "A client-side apply copies the manifest into an annotation, and annotations hold at most 256 KiB.",
    ways: ["client", "unsaid"],
    find: annotationSize,
  },
};

const RULES = Object.values(APPLY_RULES);

const isToldAlready = (path: FieldPath, { problems }: Subject): boolean =>
  problems.some(
    (known) =>
      isRefusal(known) &&
      path.length > 0 &&
      (isWithin(known.path, path) || (known.code === "repeated-item" && isWithin(path, known.path.slice(0, -1)))),
  );

/** What the way of applying refuses, beyond what a create does. */
export const checkApply: Pass = (subject) => {
  // A deployer that is known to create, as Helm does, has no way.
  const way = subject.apply ? subject.apply.way : "unsaid";
  if (!way) return undefined;
  const found: Problem[] = [];
  for (const { ways, find } of RULES) if (ways.includes(way)) found.push(...find(subject));
  const added = found.filter(({ path }) => !isToldAlready(path, subject));
  const isPruning = way === "server" && isFromCrd(subject);
  if (added.length === 0 && !isPruning) return undefined;
  // A create would only warn of a repeated port.
  const known = subject.problems.filter(
    (problem) => !isWarning(problem) || !added.some((each) => isSamePlace(each, problem)),
  );
  return { problems: [...(isPruning ? known.map((problem) => asPruned(problem, subject)) : known), ...added] };
};

const isSamePlace = (a: Problem, b: Problem): boolean => formatPath(a.path) === formatPath(b.path);

function asPruned(problem: Problem, { schema }: Subject): Problem {
  if (problem.code !== "unknown-field" || !isDroppedSilently(problem, schema.matcher.root)) return problem;
  return { ...problem, code: "dropped-field", message: `server-side apply drops this ${problem.message}` };
}
