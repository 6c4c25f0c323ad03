import { existsSync, realpathSync } from "node:fs";
import { join, posix } from "node:path";
import { listAt, textAt } from "../../base/path.js";
import { foldersAbove, isFolder, isKind, type Traced } from "../repository.js";

export const isFluxKustomization = (resource: Traced): boolean =>
  isKind(resource, "kustomize.toolkit.fluxcd.io", "Kustomization");

const sourceOf = ({ value }: Traced): string =>
  `${textAt(value, "spec", "sourceRef", "kind")} ${textAt(value, "spec", "sourceRef", "name")}`;

/**
 * Finds the folder that a Flux Kustomization names. Nothing in a checkout says for sure which source it is, nor which
 * of its folders was packed into an artifact, so the path is tried from each folder above the resource's file.
 */
export class FluxPaths {
  private readonly generators: Traced[];
  /** The sources that have proved to be this repository. */
  private readonly own = new Set<string>();

  constructor(resources: readonly Traced[]) {
    this.generators = resources.filter((each) => isKind(each, "source.extensions.fluxcd.io", "ArtifactGenerator"));
    for (const resource of resources.filter(isFluxKustomization)) {
      if (this.folderOf(resource)) this.own.add(sourceOf(resource));
    }
  }

  /** `flux bootstrap` and the Flux Operator both give the repository the name flux-system. */
  isFromHere(resource: Traced): boolean {
    return textAt(resource.value, "spec", "sourceRef", "name") === "flux-system" || this.own.has(sourceOf(resource));
  }

  folderOf(resource: Traced): string | undefined {
    const path = posix.join(".", textAt(resource.value, "spec", "path") ?? "", "/");
    const copied = this.copiedFrom(resource, path);
    // Every repository has a top.
    const paths = path === "./" && !this.isFromHere(resource) ? copied : [...copied, path];
    const above = foldersAbove(resource.origin);
    const folder = paths
      .flatMap((each) => (each === "./" ? [topOf(above)] : above.map((root) => join(root, each))))
      .find(isFolder);
    return folder && realpathSync(folder);
  }

  /** Where an ArtifactGenerator takes that path of its artifact from. */
  private copiedFrom({ value }: Traced, path: string): string[] {
    if (textAt(value, "spec", "sourceRef", "kind") !== "ExternalArtifact") return [];
    const folderIn = (pattern = ""): string => posix.join(".", pattern.replace(/^@[^/]*|\*.*$/g, ""), "/");
    return this.generators
      .flatMap((generator) => listAt(generator.value, "spec", "artifacts"))
      .filter((artifact) => textAt(artifact, "name") === textAt(value, "spec", "sourceRef", "name"))
      .flatMap((artifact) => listAt(artifact, "copy"))
      .flatMap((copy) => {
        const rest = posix.relative(folderIn(textAt(copy, "to")), path);
        return rest.startsWith("..") ? [] : [posix.join(folderIn(textAt(copy, "from")), rest)];
      });
  }
}

/** Outside a git repository the folders go up to the root of the disk, and the working folder is the best guess. */
function topOf(above: string[]): string {
  const [top = ""] = above;
  if (existsSync(join(top, ".git"))) return top;
  return above.includes(process.cwd()) ? process.cwd() : (above.at(-1) ?? "");
}
