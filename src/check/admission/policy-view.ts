import { groupKind, groupOf, type KindName, kindKey, parseApiVersion } from "../../api/kind-name.js";
import { isRecord } from "../../base/json.js";
import { type FieldPath, listAt, textAt, valueAt } from "../../base/path.js";
import type { Dynamic } from "../../cel/dynamic.js";
import { asStored } from "../../facts/defaults/stored.js";
import { memberSchema } from "../../schema/defaults.js";
import type { RenderedSchema } from "../../schema/types.js";
import { namespaceOf } from "./namesakes.js";
import { NAMESPACE } from "./objects.js";
import { addedByServer, type Request } from "./request.js";

// The variables of a policy's expressions.

/** The request as a policy for `apiVersion` gets it. What only one of two versions has is not known. */
export async function convertedTo(apiVersion: string, request: Request): Promise<Request> {
  const { object, subject, unknown } = request;
  if (apiVersion === object.apiVersion) return request;
  const key = kindKey({ apiVersion, kind: object.kind });
  const other = await subject.catalogs
    .find((catalog) => catalog.has(key))
    ?.get(key)
    ?.schema();
  const differing = other ? differences(object, subject.schema.matcher.root, other.matcher.root, []) : [[]];
  return { ...request, object: { ...object, apiVersion }, unknown: [...unknown, ...differing], oldUnknown: [[]] };
}

function differences(
  value: unknown,
  own: RenderedSchema = {},
  other: RenderedSchema = {},
  path: FieldPath,
): FieldPath[] {
  if (String(own.type) !== String(other.type)) return [path];
  if (Array.isArray(value))
    return value.flatMap((item, at) => differences(item, own.items, other.items, [...path, at]));
  if (!isRecord(value)) return own.default === other.default ? [] : [path];
  const keys = new Set([...Object.keys(value), ...Object.keys(other.properties ?? {})]);
  return [...keys].flatMap((key) =>
    differences(valueAt(value, [key]), memberSchema(own, key), memberSchema(other, key), [...path, key]),
  );
}

export function variablesOf(request: Request, sentAs: KindName, params: unknown): Dynamic[] {
  const { object, oldObject, unknown, oldUnknown } = request;
  return [
    { name: "object", value: object, unknown },
    { name: "oldObject", value: oldObject ?? null, unknown: oldObject === undefined ? [] : oldUnknown },
    { name: "params", value: params, unknown: params === null ? [] : addedByServer(params as KindName) },
    requestVariable(request, sentAs),
    namespaceVariable(request),
  ];
}

function requestVariable(request: Request, sentAs: KindName): Dynamic {
  const { object, oldObject, resource, isNamespaced } = request;
  const name = textAt(object, "metadata", "name");
  // A request for a Namespace is made in that namespace.
  const namespace = groupKind(object) === NAMESPACE ? name : request.namespace;
  const [matched, sent] = [parseApiVersion(object.apiVersion), parseApiVersion(sentAs.apiVersion)];
  const value = {
    kind: { ...matched, kind: object.kind },
    resource: { ...matched, resource },
    requestKind: { ...sent, kind: object.kind },
    requestResource: { ...sent, resource },
    operation: oldObject === undefined ? "CREATE" : "UPDATE",
    ...(name && { name }),
    ...(namespace && { namespace }),
  };
  const isNameKnown = !request.unknown.some(([top, field]) => top === "metadata" && field === "name");
  const unknown = [
    ...["uid", "userInfo", "dryRun", "options"],
    ...(isNameKnown ? [] : ["name"]),
    ...(isNamespaced && !namespace ? ["namespace"] : []),
    ...(resource ? [] : ["resource", "requestResource"]),
  ];
  return { name: "request", value, unknown: unknown.map((field) => [field]) };
}

function namespaceVariable(request: Request): Dynamic {
  const name = "namespaceObject";
  if (!request.isNamespaced) return { name, value: null, unknown: [] };
  const given = namespaceOf(request);
  const value = asStored(
    given?.value ?? { apiVersion: "v1", kind: "Namespace", metadata: { name: request.namespace } },
    request.minor,
  ) as KindName;
  const open = given ? [] : ["labels", "annotations"].map((field) => ["metadata", field]);
  return { name, value, unknown: [...addedByServer(value), ...open, ["spec"]] };
}

const TOKEN_VOLUME = "kube-api-access";

/**
 * A Pod as the ServiceAccount plugin leaves it, which a cluster may have switched off, or its account told not to
 * mount a token. Undefined for any other request.
 */
export function withServiceAccount(request: Request): Request | undefined {
  if (groupOf(request.object) !== "" || request.object.kind !== "Pod") return undefined;
  const spec = valueAt(request.object, ["spec"]) as Record<string, unknown>;
  const account = spec.serviceAccountName ?? "default";
  const mount = { name: TOKEN_VOLUME, readOnly: true, mountPath: "/var/run/secrets/kubernetes.io/serviceaccount" };
  const mounting = (list: string): object =>
    spec[list]
      ? {
          [list]: listAt(spec, list).map((each) => ({
            ...(each as object),
            volumeMounts: [...listAt(each, "volumeMounts"), mount],
          })),
        }
      : {};
  const volumes = [...listAt(spec, "volumes"), { name: TOKEN_VOLUME, projected: { defaultMode: 0o644, sources: [] } }];
  const token =
    spec.automountServiceAccountToken === false
      ? {}
      : { volumes, ...mounting("containers"), ...mounting("initContainers") };
  const object = {
    ...request.object,
    spec: { ...spec, serviceAccount: account, serviceAccountName: account, ...token },
  };
  return {
    ...request,
    object,
    unknown: spec.imagePullSecrets ? request.unknown : [...request.unknown, ["spec", "imagePullSecrets"]],
  };
}
