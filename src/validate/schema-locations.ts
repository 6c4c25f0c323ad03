import type { KindName } from "../api/kind-name.js";
import { parseApiVersion } from "../api/kind-name.js";
import { MASTER, parseTag } from "../api/versions.js";
import { at, Failure, UsageError } from "../base/errors.js";
import { isRecord, parseExactJson, stringifyJson } from "../base/json.js";
import { isUrl, joinUrl, shownUrl } from "../base/urls.js";
import { type KindSchema, loadSchema } from "../check/catalog.js";
import type { Boundary } from "../io/boundary.js";
import { readIfPresent } from "../io/files.js";
import { refusePlantedLink } from "../io/links.js";
import type { Schema, SourceDocument, Variant } from "../schema/types.js";
import { rewriteSchema } from "../schema/walk.js";

/** What a template is filled in with. */
export interface SchemaRequest extends KindName {
  /** The release that is checked against, if it is one. */
  release: string | undefined;
  variant: Variant;
}

/** What kubeconform adds to a location that does not end in `json`. */
const DEFAULT_PATH =
  "{{.NormalizedKubernetesVersion}}-standalone{{.StrictSuffix}}/{{.ResourceKind}}{{.KindSuffix}}.json";
const ACTION = /\{\{-?\s*(.*?)\s*-?\}\}/g;

/** Kubeconform's, and flux-schema's shorter names for the same. */
function variablesOf({ apiVersion, kind, release, variant }: SchemaRequest): Map<string, string> {
  const { group, version } = parseApiVersion(apiVersion);
  const [groupPrefix = ""] = group.split(".");
  return new Map([
    [".Group", group],
    [".GroupPrefix", groupPrefix],
    [".ResourceKind", kind.toLowerCase()],
    [".Kind", kind.toLowerCase()],
    [".ResourceAPIVersion", version],
    [".Version", version],
    [".KindSuffix", `-${groupPrefix}-${version}`.toLowerCase()],
    [".StrictSuffix", variant === "strict" ? "-strict" : ""],
    [".NormalizedKubernetesVersion", release && parseTag(release) ? release : MASTER],
  ]);
}

function fill(template: string, request: SchemaRequest): string {
  const variables = variablesOf(request);
  const whole = /json(\?.*)?$/.test(template) ? template : joinUrl(template, DEFAULT_PATH);
  return whole.replace(ACTION, (action, name: string) => {
    const value = variables.get(name);
    if (value !== undefined) return value;
    throw new UsageError(`--schema-location has ${action}, but knows only ${[...variables.keys()].join(", ")}`);
  });
}

/** Refuses a template with a mistake, and leaves out kubeconform's `default`, which is the release itself. */
export function checkedTemplates(templates: readonly string[]): string[] {
  const others = templates.filter((template) => template !== "default");
  for (const template of others)
    fill(template, { apiVersion: "v1", kind: "Pod", release: undefined, variant: "strict" });
  return others;
}

/** The schema at the first location that has one. */
export async function findSchema(
  templates: readonly string[],
  request: SchemaRequest,
  boundary: Boundary,
): Promise<KindSchema | undefined> {
  // These names come from a manifest, and go into a path.
  if (!/^\w[\w.-]*\/\w[\w-]* \w[\w-]*$/.test(`${request.apiVersion} ${request.kind}`)) return undefined;
  for (const template of templates) {
    const location = fill(template, request);
    // Only the template says whether it is a URL: an empty action between two slashes must not make one.
    if (!isUrl(template)) refusePlantedLink(location, boundary);
    const bytes = isUrl(template) ? await downloadIfPresent(location) : readIfPresent(location);
    if (bytes) return loadSchema(asOurs({ origin: shownUrl(location), bytes }), false);
  }
  return undefined;
}

/** Other catalogs hold a CRD's schema much as it is, in OpenAPI's dialect, and not always minified. */
function asOurs(file: SourceDocument): SourceDocument {
  const schema = parseExactJson(file);
  if (!isRecord(schema)) throw new Failure(file.origin, "is no JSON Schema");
  const rewritten = at(file.origin, () => rewriteSchema({ properties: {}, ...schema }, toDraft07));
  return { origin: file.origin, bytes: Buffer.from(stringifyJson(rewritten)) };
}

function toDraft07({ nullable, ...schema }: Schema): Schema {
  if (schema.exclusiveMinimum === true) schema.exclusiveMinimum = schema.minimum;
  if (schema.exclusiveMaximum === true) schema.exclusiveMaximum = schema.maximum;
  if (schema.exclusiveMinimum === false) delete schema.exclusiveMinimum;
  if (schema.exclusiveMaximum === false) delete schema.exclusiveMaximum;
  if (nullable && typeof schema.type === "string") schema.type = [schema.type, "null"];
  return schema;
}

/** A bucket that may not be listed answers 403 for a file that it lacks. */
async function downloadIfPresent(url: string): Promise<Buffer | undefined> {
  const { download } = await import("../io/http.js");
  const answer = await download(url, { accept: [403, 404] });
  return answer.status === 200 ? answer.body : undefined;
}
