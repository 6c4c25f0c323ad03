import { checkSettings } from "../../io/settings-shape.js";
import type { YamlDocument } from "../../yaml/documents.js";
import { FORMAT_VERSION, type PipelineFile, PipelineSchema } from "./pipeline-schema.js";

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

export const checkShape = (document: YamlDocument): PipelineFile => checkSettings(document, PIPELINE_FORMAT);
