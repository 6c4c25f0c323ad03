import { relative, resolve } from "node:path";
import type { Place } from "../../inputs/manifest.js";
import { type Boundary, isBelow, OUTSIDE, realPath } from "../../io/boundary.js";
import { YamlFailure } from "../../yaml/documents.js";
import type { RenderSettings } from "../rendering.js";
import { isFile, isFolder, readText, type SourceFile, sourceFile } from "../repository.js";
import type { BuildRules } from "./kustomization.js";

/** Where a kustomization's files are: in the repository, or in a base that was downloaded. */
export interface Ground {
  boundary: Boundary;
  rules: BuildRules;
  /** Where the repository names it, if it was downloaded. */
  namedAt?: Place;
  shown(path: string): string;
  startOf(path: string): Place;
  read(path: string): SourceFile;
}

export function homeGround({ repository, boundary }: RenderSettings, rules: BuildRules): Ground {
  return {
    boundary,
    rules,
    shown: (path) => repository.shown(path),
    startOf: (path) => repository.startOf(path),
    read: (path) => repository.read(path),
  };
}

export function remoteGround(boundary: Boundary, rules: BuildRules, namedAt: Place): Ground {
  return {
    boundary,
    rules: { ...rules, isIgnored: () => false },
    namedAt,
    shown: (path) => relative(boundary.tops[0] ?? "", path) || ".",
    startOf: () => namedAt,
    read: (path) => foreignFile(readText(path), namedAt),
  };
}

/** A text that nobody here edits, so that all in it points at `place`. */
export function foreignFile(text: string, place: Place): SourceFile {
  const { documents, faults, name } = sourceFile(place.file, text);
  return {
    name,
    text,
    documents: documents.map((each) => ({ ...each, locate: () => place, duplicateKeys: [] })),
    faults: faults.map(({ position, reason }) => new YamlFailure(name, place, `its line ${position.line} ${reason}`)),
  };
}

export type Resolved = { type: "file" | "folder"; path: string } | { type: "refused"; reason: string };

/** What `location` names from `folder`, if a build may read that. */
export function resolveLocation(location: string, folder: string, { boundary, rules }: Ground): Resolved {
  const path = resolve(folder, location);
  const refused = (why: string): Resolved => ({ type: "refused", reason: `${location} ${why}` });
  if (!boundary.holds(path)) return refused(OUTSIDE);
  const isAFile = isFile(path);
  if (!isAFile && !isFolder(path)) return refused("does not exist");
  if (rules.isIgnored?.(path)) return refused("is left out of what Flux builds from, by its rules or a .sourceignore");
  if (!isAFile) return { type: "folder", path: realPath(path) };
  const isRestricted = rules.staysInFolder && !isBelow(realPath(path), realPath(folder));
  return isRestricted
    ? refused("is not below its kustomization, as Kustomize requires by default")
    : { type: "file", path };
}
