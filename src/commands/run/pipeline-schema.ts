import * as v from "valibot";
import { OneOrMore, optional, ProjectEntrySchema, Text } from "../../sources/projects/entry.js";

// The shape of a pipeline file. pipeline/pipeline.schema.json is made from it, and a test holds the two together.

const FORMAT_VERSION = 1;

const Name = v.pipe(v.string(), v.description("The collection's name, which is the first part of its URLs."));
const Selection = [v.string(), v.array(v.string())] as const;
const InCatalog = optional(v.boolean(), "Also list its kinds in _catalog.");

/** A key with nothing under it is an empty list. */
const listOf = <Item extends v.GenericSchema>(item: Item, description: string) =>
  optional(v.nullable(v.array(item)), description);

const CrdsSchema = v.strictObject({
  name: Name,
  from: v.pipe(OneOrMore, v.description("Files, folders and URLs. For CRDs also charts: .tgz and oci://.")),
});

const OpenApiSchema = v.strictObject({ ...CrdsSchema.entries, catalog: InCatalog });

const ClusterSchema = v.strictObject({
  name: Name,
  kubeconfig: optional(Text, "By default, KUBECONFIG or ~/.kube/config."),
  context: optional(Text, "By default, the current context."),
  catalog: InCatalog,
});

const TargetSchema = v.strictObject({
  to: v.pipe(
    Text,
    v.description(
      "s3://bucket/prefix, a folder, a .tar.gz file or, with branch, a git URL or a remote such as origin.",
    ),
  ),
  branch: optional(Text, "The branch of that git repository that holds the site."),
  servedAt: optional(Text, "The URL of the branch's files. For a repository on GitHub, its raw host by default."),
  browser: optional(Text, "A folder that gets the browser alone, reading the branch. The workflow deploys ../_pages."),
  select: optional(
    OneOrMore,
    "Only these releases, written as under releases, these projects, as NAME or NAME@RANGE, and these named collections. By default, all.",
  ),
  descriptions: optional(
    v.union([v.boolean(), ...Selection]),
    "false leaves all descriptions out. Releases, written as under releases, leave them out of the other releases.",
  ),
  clusters: optional(
    v.boolean(),
    "Whether it gets the clusters without a select that names them. A branch does not by default.",
  ),
  prune: optional(v.boolean(), "Delete what earlier publishes wrote and this target no longer selects."),
  budget: optional(
    v.union([v.string(), v.pipe(v.number(), v.integer())]),
    "What a folder may hold: 500MB, 1GB (the default), a number of bytes, or none.",
  ),
  endpoint: optional(v.string(), "The S3 API of R2, GCS, MinIO or another store."),
  region: optional(Text, "The bucket's region."),
});

export const PipelineSchema = v.pipe(
  v.strictObject({
    formatVersion: v.pipe(v.literal(FORMAT_VERSION), v.description("The version of this file's format.")),
    releases: optional(
      v.nullable(v.union(Selection)),
      'Kubernetes releases: 1.33.12, "1.33", latest, master, a range such as ">=1.30" or "*", minors:N for every patch of the N newest minors, or latest:N for the newest patch of each.',
    ),
    catalog: optional(v.boolean(), "Also write releases in the CRD catalog's layout."),
    types: optional(v.boolean(), "Also write a file for each type of a release, such as podsecuritycontext.json."),
    specOnly: optional(v.boolean(), "Leave out what the API server enforces beyond its published spec."),
    projects: listOf(
      v.union([Text, ProjectEntrySchema]),
      "Sources of CRDs that have versions: NAME or NAME@RANGE from the shipped list, patterns such as *@latest:3 or !flux-*, or whole entries.",
    ),
    crds: listOf(CrdsSchema, "Sets of CustomResourceDefinitions."),
    openapi: listOf(OpenApiSchema, "Saved Kubernetes-style OpenAPI documents."),
    clusters: listOf(ClusterSchema, "Live clusters."),
    targets: listOf(TargetSchema, "Where to publish. Without any, the run only builds."),
  }),
  v.title("kubeschemas pipeline"),
  v.description("What `kubeschemas run` builds, and where it publishes it. Paths are relative to the file."),
);

export type PipelineFile = v.InferOutput<typeof PipelineSchema>;
export type TargetEntry = v.InferOutput<typeof TargetSchema>;

export const PIPELINE_FORMAT = {
  schema: PipelineSchema,
  version: FORMAT_VERSION,
  needs: "formatVersion, and releases, projects, crds or clusters",
  synonyms: {
    formatVersion: ["version", "apiversion"],
    releases: ["versions", "kubernetes"],
    targets: ["publish", "destinations"],
    from: ["url", "urls", "path", "paths", "source", "sources", "inputs", "files"],
    to: ["url", "path", "bucket", "folder", "dir", "target"],
    git: ["repo", "repository", "url"],
    path: ["paths", "dir", "folder"],
    asset: ["assets"],
    select: ["releases", "versions", "only"],
  },
};
