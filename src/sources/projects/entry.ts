import * as v from "valibot";

export const Text = v.pipe(v.string(), v.nonEmpty());
export const OneOrMore = v.union([Text, v.pipe(v.array(Text), v.nonEmpty())]);

/** An optional key, and what an editor says about it. */
export const optional = <Schema extends v.GenericSchema>(schema: Schema, description: string) =>
  v.optional(v.pipe(schema, v.description(description)));

/** A project, as pipeline/projects.yaml and a pipeline file's `projects` write it. docs/projects.md explains it. */
export const ProjectEntrySchema = v.strictObject({
  name: v.pipe(Text, v.description("Its versions are the collections NAME@VERSION.")),
  groups: optional(v.array(Text), "The API groups that it owns."),
  git: optional(Text, "Any URL that git takes. Its tags are the versions."),
  path: optional(OneOrMore, "Files, folders or globs in the repository. One that starts with ! leaves files out."),
  asset: optional(OneOrMore, "Files of the tag's release, or their URLs. {version} and {tag} are filled in."),
  tag: optional(Text, 'The form of its tags, with * for the version: "operator/v*". By default "v*" or "*".'),
  chart: optional(Text, "oci://REGISTRY/PATH/CHART, or the URL of a Helm repository."),
  chartName: optional(Text, "The chart's name in a Helm repository. By default the project's."),
  values: optional(v.record(v.string(), v.unknown()), "Helm values that turn on the CRDs among a chart's templates."),
  versions: optional(OneOrMore, 'Which to build: 1.18.2, "1.18", latest, latest:3, minors:3 or a range.'),
  untried: optional(Text, "In the shipped list: why this entry has not been tried against its source."),
});

export type ProjectEntry = v.InferOutput<typeof ProjectEntrySchema>;

/** What is wrong with an entry whose keys are each right alone. */
export function entryFault({ git, path, asset, tag, chart, chartName }: ProjectEntry): string | undefined {
  if (git !== undefined && chart !== undefined) return 'has both "git" and "chart", and takes only one';
  if (git === undefined && chart === undefined) return 'needs "git" or "chart"';
  if (chart !== undefined && (path ?? asset ?? tag) !== undefined)
    return 'has "path", "asset" or "tag", which go with "git"';
  if (chart !== undefined && !/^(oci|https?):\/\//i.test(chart))
    return 'needs a "chart" that starts with oci:// or https://';
  if (git !== undefined && (path ?? asset) === undefined) return 'needs "path" or "asset"';
  if (git !== undefined && chartName !== undefined) return 'has "chartName", which goes with "chart"';
  if (tag !== undefined && tag.split("*").length !== 2) return 'needs one * in its "tag", for the version';
  return undefined;
}
