import type { InputOptions } from "../inputs/options.js";

export interface GitopsOptions extends InputOptions {
  /** Values for `${NAME}`. They take precedence over those of the repository. */
  variables: Readonly<Record<string, string>>;
  /** Lets bases and charts be downloaded. */
  allowRemote: boolean;
  /** Lets Kustomize run plugins, which may be any program. */
  allowPlugins: boolean;
  /** The folder for charts and renderings, if not the usual one. */
  cache?: string | undefined;
  /** Hears of each kustomization and chart as its turn comes. */
  onRender(path: string): void;
}
