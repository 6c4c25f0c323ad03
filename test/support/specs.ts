import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { apiVersionOf } from "../../src/api/kind-name.js";
import { bytesOf, convertBuiltins, readSpec, renderCollection } from "../../src/index.js";
import { packageFile } from "../../src/io/package-info.js";
import { snapshotFile } from "../../src/sources/releases.js";

export const snapshotSpec = (tag = "v1.34.3") =>
  JSON.parse(gunzipSync(readFileSync(packageFile(snapshotFile(tag)))).toString());

export const ref = (name) => ({ $ref: `#/definitions/${name}` });

/** The definition of a kind with these fields beside apiVersion and kind. */
export function kindDefinition(group, version, kind, properties = {}, rest = {}) {
  return {
    type: "object",
    properties: { apiVersion: { type: "string" }, kind: { type: "string" }, ...properties },
    "x-kubernetes-group-version-kind": [{ group, version, kind }],
    ...rest,
  };
}

export const swagger = (definitions, paths = {}) => ({ swagger: "2.0", paths, definitions });

/** A spec of one kind, example.com/v1 Widget. */
export const widgetSpec = (properties = {}, others = {}, rest = {}) =>
  swagger({ Widget: kindDefinition("example.com", "v1", "Widget", properties, rest), ...others });

export const widget = (fields = {}) => ({ apiVersion: "example.com/v1", kind: "Widget", ...fields });

/** The files of a `--source` folder, for `scratch`. */
export const sourceFiles = (specsByTag) =>
  Object.fromEntries(Object.entries(specsByTag).map(([tag, spec]) => [`${tag}/api/openapi-spec/swagger.json`, spec]));

export const surfaceOf = (...documents) =>
  readSpec(documents.map((document) => ({ origin: "spec.json", bytes: Buffer.from(JSON.stringify(document)) })));

/** Converts documents in memory. `schema` gives one kind's parsed file. */
export function convert(documents, facts = undefined) {
  const files = renderCollection(convertBuiltins(surfaceOf(...[documents].flat()), facts));
  const parse = (fragment) => JSON.parse(bytesOf(fragment).toString());
  const schema = (apiVersion = "example.com/v1", kind = "Widget", variant = "strict") =>
    parse(files.kinds.find((entry) => apiVersionOf(entry.kind) === apiVersion && entry.kind.kind === kind)[variant]);
  return { files, parse, schema, kinds: files.kinds.map(({ kind }) => `${apiVersionOf(kind)} ${kind.kind}`) };
}
