import { existsSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { shownUrl } from "../base/urls.js";
import { type Item, type Place, unrendered, unseen } from "../inputs/manifest.js";
import { type Boundary, isBelow, OUTSIDE, realPath } from "../io/boundary.js";
import { type Address, isSameRepository, parseAddress, readRemotes } from "./remotes.js";
import type { Repository } from "./repository.js";

/** Where a controller gets its files from. */
export interface Source {
  /** None where the repository does not hold the source's own manifest. */
  url?: string | undefined;
  /** That of the Flux resource. */
  name?: string | undefined;
  /** A branch, a tag or a commit. */
  revision?: string | undefined;
  /** It may have been packed from any folder, or joined with other repositories. */
  isArtifact?: boolean | undefined;
}

/** A file or a folder of the checkout. */
export interface Found {
  /** The folder that is the source's top. */
  root: string;
  path: string;
  /** Whether the controller gets these very files once the checkout is merged. */
  isSure: boolean;
}

export type Absence = "missing" | "outside" | "elsewhere" | "unknown";

type Owner = "ours" | "likely" | "theirs" | "unclear";

const MAIN_BRANCH = /^(refs\/heads\/)?(HEAD|main|master|trunk|)$/;

/** Tells whose path it is: by the source's URL and the remotes, and only where one is not known, by what exists. */
export class Origins {
  /** The sources that some path has shown to be this repository. */
  private readonly proven = new Set<string>();

  private constructor(
    private readonly repository: Repository,
    private readonly boundary: Boundary,
    private readonly remotes: ReadonlyMap<string, Address[]>,
  ) {}

  static async read(repository: Repository, boundary: Boundary): Promise<Origins> {
    const remotes = await Promise.all(boundary.tops.map(async (top) => [top, await readRemotes(top)] as const));
    return new Origins(repository, boundary, new Map(remotes));
  }

  /** `file` is the one that names the path. */
  find(source: Source, path: string, file: string): Found | Absence {
    const above = this.repository.foldersAbove(file);
    const [top] = above;
    if (path.includes("${")) return "unknown";
    const owner = top === undefined ? "theirs" : this.owner(source, top);
    if (top === undefined || owner === "theirs") return "elsewhere";
    const key = source.url ?? source.name ?? "";
    const isTop = posix.join(".", path, "/") === "./";
    const isOurs = owner === "ours" || (owner === "unclear" && this.proven.has(key));
    // Every repository has a top.
    if (isTop && !isOurs && owner !== "likely") return "elsewhere";
    const hasOneTop = isTop || (owner === "ours" && source.url !== undefined && !source.isArtifact);
    const roots = hasOneTop ? [top] : above;
    const root = roots.find((each) => this.boundary.holds(join(each, path)) && existsSync(join(each, path)));
    const isSure = isOurs && MAIN_BRANCH.test(source.revision ?? "");
    if (root === undefined) return isOurs ? this.absence(top, path, isSure) : "elsewhere";
    if (this.isEmptySubmodule(top, join(root, path))) return "elsewhere";
    this.proven.add(key);
    return { root, path: realPath(join(root, path)), isSure: isSure || owner === "unclear" };
  }

  private absence(top: string, path: string, isSure: boolean): Absence {
    if (!this.boundary.holds(join(top, path))) return "outside";
    return isSure && !this.isEmptySubmodule(top, join(top, path)) ? "missing" : "elsewhere";
  }

  private owner({ url, name, isArtifact }: Source, top: string): Owner {
    const remotes = this.remotes.get(top) ?? [];
    const address = parseAddress(url ?? "");
    // `flux bootstrap` and the Flux Operator both give the repository that name.
    const isBootstrap = name === "flux-system";
    if (!address || url?.includes("${") || remotes.length === 0) return isBootstrap ? "ours" : "unclear";
    if (remotes.some((remote) => isSameRepository(remote, address))) return isArtifact ? "likely" : "ours";
    if (isArtifact) return isBootstrap || remotes.some(({ path }) => isNamedAfter(address, path)) ? "likely" : "theirs";
    const isFork = remotes.some(({ path }) => posix.basename(path) === posix.basename(address.path));
    return isBootstrap && isFork ? "likely" : "theirs";
  }

  private isEmptySubmodule(top: string, path: string): boolean {
    const list = join(top, ".gitmodules");
    const entries = this.repository.hasFile(list) ? this.repository.text(list).matchAll(/^\s*path\s*=\s*(.*\S)/gm) : [];
    return [...entries]
      .map(([, folder = ""]) => join(top, folder))
      .some((folder) => isBelow(path, folder) && !existsSync(`${folder}${sep}.git`));
  }
}

/** As `ghcr.io/owner/repository/manifests` is. */
const isNamedAfter = ({ path }: Address, repository: string): boolean => `${path}/`.startsWith(`${repository}/`);

/** What to report, at `place`, of a path that was not found. */
export function absenceItem(absence: Absence, source: Source, path: string, place: Place): Item {
  if (absence === "missing") return unrendered(place, `${path} is not in the repository`);
  if (absence === "outside") return unrendered(place, `${path} ${OUTSIDE}`);
  if (absence === "unknown") return unseen(place, "variable", `${path} has a variable with no value`);
  const from = source.url ? shownUrl(source.url) : `the source ${source.name}`;
  const revision = MAIN_BRANCH.test(source.revision ?? "") ? "" : ` at ${source.revision}`;
  return unseen(place, "other-repository", `${path} is in ${from}${revision}, and not in this checkout`);
}
