import { homedir } from "node:os";
import type { Item } from "../inputs/manifest.js";
import { type Boundary, realPath, repositoryTop } from "../io/boundary.js";
import { defaultCacheFolder } from "../io/cache-folder.js";
import type { Repository, Traced } from "./repository.js";

/** What every build and rendering of a run shares. */
export interface RenderSettings {
  repository: Repository;
  boundary: Boundary;
  allowRemote: boolean;
  allowPlugins: boolean;
  /** The folder for charts and renderings, if not the usual one. */
  cache?: string | undefined;
  /** What a chart sees as `.Capabilities`. */
  kubeVersion: string | undefined;
  apiVersions: readonly string[];
  /** Whether a chart also sees every API that Helm was compiled with, removed ones too, as under Argo CD. */
  keepsBuiltinApis?: boolean | undefined;
  onRender(path: string): void;
}

/** What came of a kustomization or a chart. */
export interface Rendered {
  documents: Traced[];
  /** Resources that had to be taken without the patches that may complete them. */
  partial: Traced[];
  problems: Item[];
  /** The files and folders that it accounts for. */
  used: string[];
  hasFailed?: boolean;
  /** The values of the Secrets that a build read, and what a chart made of its secrets. They may be in any resource. */
  secrets?: string[];
  /** Each chart and subchart that was rendered. */
  charts?: RenderedChart[];
  /** The APIs of custom resources that its charts may look for in `.Capabilities`. */
  askedApis?: string[];
}

export interface RenderedChart {
  name: string;
  version: string;
  appVersion?: string | undefined;
  /** None for one of the repository's own. */
  repository?: string | undefined;
}

export const NEEDS_REMOTE = "is remote; --allow-remote fetches it";

/** None if it is within a repository, whose authors could then put entries there. A home may be one, of dot files. */
export function trustedCache({ cache = defaultCacheFolder(), boundary }: RenderSettings): string | undefined {
  const top = repositoryTop(cache);
  return boundary.holds(cache) || (top !== undefined && top !== realPath(homedir())) ? undefined : cache;
}

/** Makes a thing once for each run, of which the settings may vary by cluster. */
export function oncePerRun<T>(make: (settings: RenderSettings) => T): (settings: RenderSettings) => T {
  const made = new WeakMap<Repository, T>();
  return (settings) => {
    if (!made.has(settings.repository)) made.set(settings.repository, make(settings));
    return made.get(settings.repository) as T;
  };
}
