import compare from "semver/functions/compare.js";
import validRange from "semver/ranges/valid.js";
import * as v from "valibot";
import { isGroupPattern } from "../../api/groups.js";
import { cleanVersion } from "../../api/versions.js";

export const Text = v.pipe(v.string(), v.nonEmpty());
export const OneOrMore = v.union([Text, v.pipe(v.array(Text), v.nonEmpty())]);

/** An optional key, and what an editor says about it. */
export const optional = <Schema extends v.GenericSchema>(schema: Schema, description: string) =>
  v.optional(v.pipe(schema, v.description(description)));

/** Where one version keeps its CRDs. */
const FILE_KEYS = {
  path: optional(OneOrMore, "Files, folders or globs in the repository. One that starts with ! leaves files out."),
  asset: optional(OneOrMore, "Files of the tag's release, or their URLs. {version} and {tag} are filled in."),
  values: optional(v.record(v.string(), v.unknown()), "Helm values that turn on the CRDs among a chart's templates."),
};

const OlderSchema = v.strictObject({
  before: v.pipe(Text, v.description('The first version that has moved on: "0.16" or 0.16.2.')),
  ...FILE_KEYS,
});

/** A project, as pipeline/projects.yaml and a pipeline file's `projects` write it. docs/projects.md explains it. */
export const ProjectEntrySchema = v.strictObject({
  name: v.pipe(Text, v.description("Its versions are the collections NAME@VERSION.")),
  groups: optional(v.array(Text), "The API groups that it owns. *.example.com stands for all below example.com."),
  git: optional(Text, "Any URL that git takes. Its tags are the versions."),
  ...FILE_KEYS,
  older: optional(v.array(OlderSchema), "Where older versions keep their CRDs."),
  tag: optional(OneOrMore, 'The form of its tags, with * for the version: "operator/v*". By default "v*" or "*".'),
  branch: optional(Text, 'In place of tags, the form of the branches that are its versions: "release-*".'),
  within: optional(Text, 'A range. Tags outside it are no versions of this project: "1".'),
  openapi: optional(Text, "An OpenAPI document in the repository, for the kinds that have no CRD."),
  kinds: optional(v.record(v.string(), v.array(Text)), "By apiVersion, the types of that document that are kinds."),
  chart: optional(Text, "oci://REGISTRY/PATH/CHART, or the URL of a Helm repository."),
  chartName: optional(Text, "The chart's name in a Helm repository. By default the project's."),
  charts: optional(v.array(Text), "In the shipped list: the charts whose version numbers are the project's own."),
  bundled: optional(Text, "In the shipped list: the version whose schemas are part of kubeschemas."),
  versions: optional(OneOrMore, 'Which to build: 1.18.2, "1.18", latest, latest:3, minors:3 or a range.'),
  untried: optional(Text, "In the shipped list: why this entry has not been tried against its source."),
});

export type ProjectEntry = v.InferOutput<typeof ProjectEntrySchema>;

/** The one project whose schemas are written here, since no source has them. */
export const KUSTOMIZE = "kustomize";

/** In a family's `path`, where a file's name has its API group. */
export const GROUP_MARK = "{group}";

/** What is wrong with an entry whose keys are each right alone. */
export function entryFault(entry: ProjectEntry): string | undefined {
  const { name, git, chart, bundled, within, older = [] } = entry;
  if (bundled !== undefined) return name === KUSTOMIZE ? undefined : `has "bundled", which only ${KUSTOMIZE} has`;
  if (git !== undefined && chart !== undefined) return 'has both "git" and "chart", and takes only one';
  if (git === undefined && chart === undefined) return 'needs "git" or "chart"';
  if (within !== undefined && !validRange(within)) return `has "within: ${within}", which must be a range`;
  const unclear = older.find(({ before }) => wholeVersion(before) === undefined);
  if (unclear) return `has "before: ${unclear.before}", which must be a version such as "0.16" or 0.16.2`;
  return git === undefined ? chartFault(entry) : gitFault(entry);
}

function chartFault({ chart = "", path, asset, tag, branch, openapi, older = [] }: ProjectEntry): string | undefined {
  const hasFiles = [{ path, asset }, ...older].some((each) => each.path ?? each.asset);
  if (hasFiles || tag !== undefined) return 'has "path", "asset" or "tag", which go with "git"';
  if ((branch ?? openapi) !== undefined) return 'has "branch" or "openapi", which go with "git"';
  if (!/^(oci|https?):\/\//i.test(chart)) return 'needs a "chart" that starts with oci:// or https://';
  return undefined;
}

function gitFault({ path, asset, tag, branch, openapi, kinds, chartName }: ProjectEntry): string | undefined {
  if ((path ?? asset ?? openapi) === undefined) return 'needs "path" or "asset"';
  if (chartName !== undefined) return 'has "chartName", which goes with "chart"';
  if (tag !== undefined && branch !== undefined) return 'has both "tag" and "branch", and takes only one';
  if ((openapi === undefined) !== (kinds === undefined)) return 'needs both "openapi" and "kinds", or neither';
  if ([tag ?? branch ?? []].flat().some((form) => form.split("*").length !== 2))
    return `needs one * in its "${tag === undefined ? "branch" : "tag"}", for the version`;
  return undefined;
}

const wholeVersion = (text: string): string | undefined => cleanVersion(text) ?? cleanVersion(`${text}.0`);

/** The entry as it holds for one version: of the older ranges that take it in, the nearest. */
export function entryAt(entry: ProjectEntry, version: string): ProjectEntry {
  const release = version.replace(/-.*/, "");
  const [nearest] = (entry.older ?? [])
    .map(({ before, ...files }) => ({ end: wholeVersion(before) ?? release, files }))
    .filter(({ end }) => compare(release, end) < 0)
    .sort((a, b) => compare(a.end, b.end));
  if (!nearest) return entry;
  const hasMoved = (nearest.files.path ?? nearest.files.asset) !== undefined;
  return { ...entry, ...(hasMoved && { path: undefined, asset: undefined }), ...nearest.files };
}

/** A project with more API groups than are worth listing. */
export const isFamily = ({ groups = [] }: ProjectEntry): boolean => groups.some(isGroupPattern);
