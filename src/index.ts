// The library. Data moves one way: source → readSpec → convertBuiltins → renderCollection → site → target.

export type { KindLifecycle } from "./api/lifecycle.js";
export { Failure, UsageError } from "./base/errors.js";
export type { Log } from "./base/log.js";
export type { ProblemCode } from "./check/problem.js";
export type { Finding, ResourceResult, Result, Unrendered } from "./check/results.js";
export { type DiffOptions, diffCollections } from "./commands/diff.js";
export { type ExplainOptions, type Explanation, explainField } from "./commands/explain.js";
export { type RemoveOptions, removeCollections } from "./commands/remove.js";
export type { RunReport } from "./commands/run/report.js";
export { type RunOptions, runPipeline } from "./commands/run/run.js";
export { type RunningSite, type ServeOptions, serveSite } from "./commands/serve/server.js";
export { convertBuiltins } from "./convert/builtin/convert.js";
export { convertCrds } from "./convert/crd/convert.js";
export { readSpec } from "./convert/openapi/spec.js";
export { type CollectionFiles, renderCollection } from "./convert/render/collection.js";
export { bytesOf, type Fragment } from "./convert/render/fragments.js";
export type { Change, Difference, FieldChange, KindChange } from "./diff/changes.js";
export { markdownReport, textReport } from "./diff/reports.js";
export { factsFor, type ReleaseFacts } from "./facts/index.js";
export { type ClusterSettings, readClusterSet } from "./generate/cluster.js";
export type { Outcome } from "./generate/collection.js";
export { type InputSettings, readCrdSet } from "./generate/crds.js";
export {
  type GenerateProjectsOptions,
  type GenerateReleasesOptions,
  generateProjects,
  generateReleases,
} from "./generate/generate.js";
export { generateCollection, type NamedCollection } from "./generate/named.js";
export { type OpenApiSettings, readOpenApiSet } from "./generate/openapi.js";
export type { CollectionIndex, KindEntry, RootIndex, SiteFile } from "./indexes/indexes.js";
export { readCollectionIndex, readProjectLifecycle, readRootIndex } from "./indexes/site-files.js";
export type { InMemory } from "./inputs/options.js";
export { type PublishOptions, publishSite } from "./publish/publish.js";
export type { PublishReport } from "./publish/report.js";
export type { ApiKind, ApiSurface, Converted, Gvk, Schema, SourceDocument, Variant } from "./schema/types.js";
export { schemaPath } from "./site/layout.js";
export { openSite, type SiteReader } from "./site/read.js";
export { type Verification, verifySite } from "./site/verify.js";
export type { ProjectEntry } from "./sources/projects/entry.js";
export { openReleaseSource, type ReleaseSource } from "./sources/releases.js";
export { type IgnoreRule, type ValidateOptions, type Validation, validateManifests } from "./validate/validate.js";
export { readDocuments, type YamlDocument } from "./yaml/documents.js";
