import { UsageError } from "../../base/errors.js";
import { isUrl, joinUrl, shownUrl } from "../../base/urls.js";
import { readIfPresent } from "../../io/files.js";
import type { KindName } from "../../model/replacement.js";
import { parseApiVersion, type SourceDocument, type Variant } from "../../model/types.js";
import { MASTER, parseTag } from "../../model/versions.js";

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

/** The file of the first location that has one. */
export async function findSchemaFile(
  templates: readonly string[],
  request: SchemaRequest,
): Promise<SourceDocument | undefined> {
  // These names come from a manifest, and go into a path.
  if (!/^\w[\w.-]*\/\w[\w-]* \w[\w-]*$/.test(`${request.apiVersion} ${request.kind}`)) return undefined;
  for (const template of templates) {
    const location = fill(template, request);
    const bytes = isUrl(location) ? await downloadIfPresent(location) : readIfPresent(location);
    if (bytes) return { origin: shownUrl(location), bytes };
  }
  return undefined;
}

/** A bucket that may not be listed answers 403 for a file that it lacks. */
async function downloadIfPresent(url: string): Promise<Buffer | undefined> {
  const { download } = await import("../../io/http.js");
  const answer = await download(url, { accept: [403, 404] });
  return answer.status === 200 ? answer.body : undefined;
}
