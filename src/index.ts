// The library: what docs/library.md shows, with its types and errors.

export { Failure, UsageError } from "./base/errors.js";
export type { Log } from "./base/log.js";
export type { ProblemCode } from "./check/codes.js";
export type { Finding, ResourceResult, Result, Unrendered, Unseen } from "./check/results.js";
export { type DiffOptions, diffCollections } from "./commands/diff.js";
export type { RunOptions } from "./commands/run/options.js";
export type { RunReport } from "./commands/run/report.js";
export { runPipeline } from "./commands/run/run.js";
export { convertBuiltins } from "./convert/builtin/convert.js";
export { readSpec } from "./convert/openapi/spec.js";
export { type CollectionFiles, renderCollection } from "./convert/render/collection.js";
export { bytesOf, type Fragment } from "./convert/render/fragments.js";
export type { Change, Difference, FieldChange, KindChange } from "./diff/changes.js";
export { factsFor, type ReleaseFacts } from "./facts/index.js";
export type { Outcome } from "./generate/collection.js";
export {
  type GenerateProjectsOptions,
  type GenerateReleasesOptions,
  generateProjects,
  generateReleases,
} from "./generate/generate.js";
export type { InMemory } from "./inputs/options.js";
export { type PublishOptions, publishSite } from "./publish/publish.js";
export type { PublishReport } from "./publish/report.js";
export type { ApiKind, ApiSurface, Converted, Schema, SourceDocument } from "./schema/types.js";
export { type Verification, verifySite } from "./site/verify.js";
export type { ProjectEntry } from "./sources/projects/entry.js";
export { type IgnoreRule, type ValidateOptions, type Validation, validateManifests } from "./validate/validate.js";
export { readDocuments, type YamlDocument } from "./yaml/documents.js";
