import { groupKind } from "../../api/kind-name.js";
import { type FieldPath, formatPath, isWithin, textAt } from "../../base/path.js";
import { Field } from "../../facts/field.js";
import type { Problem } from "../problem.js";
import { namespaceOf } from "./namesakes.js";
import { type GivenObject, NAMESPACE, POD_SECURITY } from "./objects.js";
import { CONTROLS, type Level } from "./pod-security-standards.js";
import type { Request } from "./request.js";

const ON_BY_DEFAULT_SINCE = 23;
const WINDOWS_LET_OFF_SINCE = 25;
/** Before that, an alpha gate made the same allowances for every version of the standards. */
const USER_NAMESPACES_SINCE = 35;
/** Earlier servers copy a Pod's seccomp annotations into its fields. */
const SECCOMP_ANNOTATIONS_UNTIL = 27;

/** What one of a Namespace's modes asks for. */
interface Standard {
  level: Level;
  version: number;
  /** The label, as it is written. */
  label: string;
}

interface Breach {
  path: FieldPath;
  demand: string;
}

/** `enforce` refuses a Pod and `warn` warns of it. `audit` only writes to the server's log. */
export function podSecurityProblems(request: Request): Problem[] {
  if (groupKind(request.object) !== "/Pod" || request.minor < ON_BY_DEFAULT_SINCE || isMinorUpdate(request)) return [];
  if (request.namespace === undefined) return uncheckedForNamespace(request);
  const namespace = namespaceOf(request);
  if (!namespace) return [];
  for (const [mode, code] of [
    ["enforce", "pod-security"],
    ["warn", "admission-warning"],
  ] as const) {
    const standard = standardOf(namespace, mode);
    const problems = (standard ? breaches(request, standard) : []).map(({ path, demand }) => ({
      path,
      code,
      message: `${demand}, since the namespace ${namespace.name} has ${standard?.label}`,
    }));
    if (problems.length > 0) return problems;
  }
  return [];
}

/** A stored Pod is looked at again only if one of its images changes. */
function isMinorUpdate({ object, oldObject }: Request): boolean {
  const images = (pod: unknown): string =>
    ["initContainers", "containers"]
      .flatMap((list) => new Field(pod).get("spec", list).each("image"))
      .map(({ text }) => text)
      .join();
  return oldObject !== undefined && images(object) === images(oldObject);
}

function uncheckedForNamespace(request: Request): Problem[] {
  const refusing = request.subject.context.given.admission.all(NAMESPACE).find((namespace) => {
    const standard = standardOf(namespace, "enforce");
    return standard && breaches(request, standard).length > 0;
  });
  if (!refusing) return [];
  const message = `Pod Security is unchecked, since the namespace is not known; ${refusing.name} would refuse it`;
  return [{ path: [], code: "unchecked", message }];
}

function standardOf({ value }: GivenObject, mode: string): Standard | undefined {
  const level = textAt(value, "metadata", "labels", POD_SECURITY + mode);
  if (level !== "baseline" && level !== "restricted") return undefined;
  const written = textAt(value, "metadata", "labels", `${POD_SECURITY}${mode}-version`) ?? "latest";
  const label = `${POD_SECURITY}${mode}: ${level}`;
  if (written === "latest") return { level, version: Infinity, label };
  // Any other text is a mistake of the Namespace, or a variable.
  const minor = /^v1\.(\d+)$/.exec(written)?.[1];
  return minor === undefined ? undefined : { level, version: Number(minor), label: `${label} at ${written}` };
}

function breaches(request: Request, standard: Standard): Breach[] {
  const { minor, unknown, subject } = request;
  const pod = new Field(request.object);
  const version = Math.min(standard.version, minor);
  const makesAllowances =
    version >= USER_NAMESPACES_SINCE || (subject.context.gates === "all" && minor < USER_NAMESPACES_SINCE);
  const candidate = {
    pod,
    version,
    isInUserNamespace: makesAllowances && pod.get("spec", "hostUsers").value === false,
  };
  const isLetOff = version >= WINDOWS_LET_OFF_SINCE && pod.get("spec", "os", "name").text === "windows";
  const hasSeccomp =
    minor < SECCOMP_ANNOTATIONS_UNTIL &&
    pod.get("metadata", "annotations").members.some(({ name }) => name.includes("seccomp.security.alpha"));

  const found = new Map<string, Breach>();
  for (const { level, since = 0, isForLinux, demand, offenders } of CONTROLS) {
    if (since > version || (level === "restricted" && standard.level === "baseline") || (isForLinux && isLetOff))
      continue;
    for (const { path, isSet } of offenders(candidate)) {
      const mayBeSet =
        !isSet && (unknown.some((each) => mayHold(each, path)) || (hasSeccomp && path.includes("seccompProfile")));
      if (!mayBeSet && !unknown.some((each) => isWithin(path, each)) && !found.has(formatPath(path)))
        found.set(formatPath(path), { path, demand });
    }
  }
  return [...found.values()];
}

/** A field that is missing on the Pod may be set on each container, and a list may have it among its items. */
const mayHold = (unknown: FieldPath, missing: FieldPath): boolean =>
  isWithin(unknown, missing) || ["securityContext", "containers", "initContainers"].includes(String(unknown.at(-1)));
