import { isRecord } from "../base/json.js";
import { nearest } from "../base/spelling.js";
import type { Problem } from "./problem.js";
import { code } from "./schema/wording.js";

const TYPE_FIELDS = ["apiVersion", "kind"];

/** What keeps a document from saying which kind it is. */
export function typeProblems(value: unknown): Problem[] {
  const notManifest = (why: string): Problem[] => [
    { path: [], code: "not-a-manifest", message: `is not a Kubernetes manifest: ${why}` },
  ];
  if (!isRecord(value)) return notManifest("it is not a map of fields");
  if (TYPE_FIELDS.every((field) => typeof value[field] === "string" && value[field] !== "")) return [];
  const problems = TYPE_FIELDS.flatMap((field): Problem[] => {
    const given = value[field] ?? "";
    if (typeof given !== "string") return [{ path: [field], code: "wrong-type", message: "must be a string" }];
    if (given !== "") return [];
    const slip = field in value ? undefined : nearest(field, Object.keys(value));
    return slip === undefined
      ? [{ path: [field], code: "missing-field", message: "is required, but missing" }]
      : [{ path: [slip], code: "unknown-field", message: `unknown field; did you mean ${code(field)}?` }];
  });
  const missing = problems.filter((problem) => problem.code === "missing-field");
  return missing.length === TYPE_FIELDS.length ? notManifest("it has no `apiVersion` and no `kind`") : problems;
}
