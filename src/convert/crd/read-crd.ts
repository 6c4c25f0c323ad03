import * as v from "valibot";
import { Failure } from "../../base/errors.js";
import { isRecord } from "../../base/json.js";
import type { Log } from "../../base/log.js";
import type { FieldPath } from "../../base/path.js";
import { readSchema, SchemaError } from "../../schema/read-schema.js";
import type { Schema } from "../../schema/types.js";
import { placeOf, type YamlDocument } from "../../yaml/documents.js";
import type { CustomKind } from "./custom-kind.js";
import { fieldPath, lintSchema } from "./lint.js";

const name = (pattern: RegExp, what: string) =>
  v.pipe(
    v.string("must be a string"),
    v.check((text) => !text.includes("{{"), "is a template that is not rendered; pipe it through helm template first"),
    v.regex(pattern, `must be ${what}`),
  );
const object = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.object(entries, ({ input }) => (input === undefined ? "is missing" : "must be an object"));

const LABEL = "[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?";
const VersionName = name(new RegExp(`^${LABEL}$`), "a name such as v1");
const Flag = v.nullish(v.boolean("must be true or false"));
const Text = v.nullish(v.string("must be a string"));
const Validation = v.nullish(object({ openAPIV3Schema: v.optional(v.unknown()) }));
const Subresources = v.nullish(
  object({
    status: v.optional(v.unknown()),
    scale: v.nullish(object({ specReplicasPath: Text, statusReplicasPath: Text })),
  }),
);

const Version = object({
  name: VersionName,
  served: Flag,
  deprecated: Flag,
  deprecationWarning: v.fallback(Text, undefined),
  schema: Validation,
  subresources: Subresources,
});

/** apiextensions v1 and v1beta1 in one: the older may give one version, schema and set of subresources for all. */
const Crd = object({
  apiVersion: v.picklist(["apiextensions.k8s.io/v1", "apiextensions.k8s.io/v1beta1"], "must end in v1 or v1beta1"),
  spec: object({
    group: name(new RegExp(`^(?=.{1,253}$)${LABEL}(\\.${LABEL})*$`), "a domain name in lower case"),
    names: object({
      kind: name(/^[A-Za-z][-A-Za-z0-9]{0,62}$/, "a name of letters and digits"),
      plural: v.fallback(Text, undefined),
      shortNames: v.fallback(v.nullish(v.array(v.string())), undefined),
    }),
    scope: v.nullish(v.picklist(["Namespaced", "Cluster"], "must be Namespaced or Cluster")),
    preserveUnknownFields: Flag,
    versions: v.nullish(v.array(Version, "must be a list")),
    version: v.nullish(VersionName),
    validation: Validation,
    subresources: Subresources,
  }),
});

export function isPlainCrd(value: unknown): boolean {
  return (
    isRecord(value) &&
    value.kind === "CustomResourceDefinition" &&
    String(value.apiVersion).startsWith("apiextensions.k8s.io/")
  );
}

const ANY_CONTENT: Schema = { type: "object", "x-kubernetes-preserve-unknown-fields": true };

/** The served versions of a CRD. */
export function readCrd(document: YamlDocument, log: Log): CustomKind[] {
  const { apiVersion, spec } = checked(document);
  const isBeta = apiVersion.endsWith("beta1");
  const only: v.InferOutput<typeof Version>[] = spec.version ? [{ name: spec.version, served: true }] : [];
  const versions = spec.versions?.length ? spec.versions : only;
  const fail = (path: FieldPath, reason: string): never => {
    throw new Failure(placeOf(document, path), `${spec.names.kind} ${reason}`);
  };
  if (versions.length === 0) fail(["spec", "versions"], "has no version");

  return versions.flatMap((version, index) => {
    const here = ["spec", "versions", index];
    if (versions.findIndex((other) => other.name === version.name) < index) fail(here, `has ${version.name} twice`);
    const title = `${spec.names.kind} ${version.name}`;
    const warn = (message: string): void => log.warn(`${placeOf(document, here)}: ${title}: ${message}`);
    if (version.served === undefined) warn("is left out, since it lacks served: true");
    if (!version.served) return [];
    const raw = (version.schema ?? spec.validation)?.openAPIV3Schema;
    const prunes = !(spec.preserveUnknownFields ?? isBeta);
    if (!raw && prunes) warn("has no schema, so any content passes");
    const where = [...(version.schema ? [...here, "schema"] : ["spec", "validation"]), "openAPIV3Schema"];
    const { status, scale } = version.subresources ?? spec.subresources ?? {};
    return {
      group: spec.group,
      version: version.name,
      kind: spec.names.kind,
      scope: spec.scope ?? "Namespaced",
      plural: spec.names.plural || undefined,
      shortNames: spec.names.shortNames?.length ? spec.names.shortNames : undefined,
      deprecated: version.deprecated ?? false,
      deprecationWarning: version.deprecationWarning || undefined,
      schema: raw ? schemaAt(document, where, raw, title, log) : ANY_CONTENT,
      prunes,
      hasStatusSubresource: Boolean(status),
      replicaPaths: [scale?.specReplicasPath, scale?.statusReplicasPath].flatMap((path) => path || []),
    };
  });
}

function checked(document: YamlDocument): v.InferOutput<typeof Crd> {
  const result = v.safeParse(Crd, document.value, { abortEarly: true, abortPipeEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = (issue.path ?? []).map(({ key }) => String(key));
  throw new Failure(placeOf(document, path), `the CRD's ${path.join(".")} ${issue.message}`);
}

function schemaAt(document: YamlDocument, where: FieldPath, raw: unknown, title: string, log: Log): Schema {
  const place = (path: readonly string[]): string => placeOf(document, [...where, ...path]);
  try {
    const schema = readSchema(raw, []);
    lintSchema(schema, "crd", (path, message) => log.warn(`${place(path)}: ${title}, ${fieldPath(path)}: ${message}`));
    return schema;
  } catch (error) {
    if (!(error instanceof SchemaError)) throw error;
    const keyword = error.path.at(-1) ?? "openAPIV3Schema";
    throw new Failure(place(error.path), `${title}, ${fieldPath(error.path)}: ${keyword}: ${error.reason}`);
  }
}
