import type { InputOptions } from "../inputs/options.js";

export interface GitopsOptions extends InputOptions {
  /** With `gitops`, values for `${NAME}`. They take precedence over those of the repository. */
  variables?: Readonly<Record<string, string>>;
  /** With `gitops`, lets Kustomize and Helm download bases and charts. */
  allowRemote?: boolean;
  /** With `gitops`, lets Kustomize run plugins, which may be any program. */
  allowPlugins?: boolean;
  /** Hears of each kustomization and chart as its turn comes. */
  onRender?(path: string): void;
}
