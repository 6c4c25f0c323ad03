// The library. Data moves one way: source → readSpec → convertBuiltins → renderCollection → site.
export type { Outcome } from "./build/collection.js";
export { type GenerateReleasesOptions, generateReleases } from "./build/generate.js";
export { Failure, UsageError } from "./errors.js";
export { factsFor, type ReleaseFacts } from "./facts/index.js";
export type { Log } from "./log.js";
export { readSpec } from "./model/spec.js";
export type { ApiKind, ApiSurface, Gvk, Schema, SourceDocument, Variant } from "./model/types.js";
export { type CollectionFiles, renderCollection } from "./render/collection.js";
export { bytesOf, type Fragment } from "./render/fragments.js";
export type { CollectionIndex, KindEntry, RootIndex, SiteFile } from "./site/format.js";
export { schemaPath } from "./site/layout.js";
export { openSite, readCollectionIndex, readRootIndex, type SiteReader } from "./site/read.js";
export { type Verification, verifySite } from "./site/verify.js";
export { openReleaseSource, type ReleaseSource } from "./sources/releases.js";
export { type Converted, convertBuiltins } from "./transforms/builtin.js";
