import { stringifyJson } from "../../base/json.js";
import { listAt, textAt } from "../../base/path.js";
import { shownUrl } from "../../base/urls.js";
import type { Traced } from "../repository.js";
import type { Resource } from "../resource.js";
import type { Written } from "../written.js";
import { looseGlob } from "./globs.js";

/** In argocd-cm. Such a project adds its permissions to others. */
const GLOBAL_PROJECTS = /\bglobalProjects:/;

const LOCAL = { name: "in-cluster", server: "https://kubernetes.default.svc" };

/** Undefined for the cluster that Argo CD itself runs in. */
export function destinationCluster(application: Resource): string | undefined {
  const name = application.text("spec", "destination", "name") ?? application.text("spec", "destination", "server");
  return name === undefined || name === LOCAL.name || name.startsWith(LOCAL.server) ? undefined : shownUrl(name);
}

/** Warns of a destination or a source that the Application's AppProject does not permit. It then never syncs. */
export function checkProject(application: Resource, sources: readonly Traced[], written: Written): void {
  const name = application.text("spec", "project") ?? "";
  const project = application.find({ kind: "AppProject", name })?.document.value;
  if (!project || written.mentioning(GLOBAL_PROJECTS).length > 0) return;
  if (stringifyJson([project, application.at("spec", "destination")]).includes("${")) return;
  if (!permitsDestination(listAt(project, "spec", "destinations"), application))
    application.warn(["spec", "destination"], `is not among the destinations of AppProject ${name}`);
  const permitted = listAt(project, "spec", "sourceRepos").map((each) => bare(String(each)));
  for (const [index, { value }] of sources.entries()) {
    const url = textAt(value, "repoURL") ?? "";
    const path = application.list("spec", "sources").length > 0 ? ["sources", index] : ["source"];
    if (!url.includes("${") && !permits(permitted, bare(url)))
      application.warn(
        ["spec", ...path, "repoURL"],
        `${shownUrl(url)} is not among the sourceRepos of AppProject ${name}`,
      );
  }
}

const bare = (url: string): string =>
  url
    .toLowerCase()
    .replace(/^(!?)(oci|ssh):\/\//, "$1")
    .replace(/(\.git)?\/*$/, "");

const isDenial = (pattern: string): boolean => pattern.startsWith("!");

const fits = (pattern: string, text: string): boolean =>
  isDenial(pattern) ? !looseGlob(pattern.slice(1))(text) : looseGlob(pattern)(text);

const permits = (patterns: readonly string[], text: string): boolean =>
  patterns.some((each) => fits(each, text)) && patterns.filter(isDenial).every((each) => fits(each, text));

/** Only Argo CD knows which name goes with which server, so an entry that gives the other of the two may be for it. */
function permitsDestination(entries: readonly unknown[], application: Resource): boolean {
  const own = (field: string): string | undefined => application.text("spec", "destination", field);
  const cluster = {
    name: own("name"),
    server: own("server") ?? (own("name") === LOCAL.name ? LOCAL.server : undefined),
  };
  const isForCluster = (entry: unknown): boolean =>
    (["name", "server"] as const).some((field) => {
      const [pattern, text] = [textAt(entry, field), cluster[field]];
      return pattern !== undefined && pattern !== "" && (text === undefined || fits(pattern, text));
    });
  const namespaces = entries.filter(isForCluster).map((entry) => textAt(entry, "namespace") ?? "");
  const namespace = own("namespace");
  return namespace === undefined ? namespaces.length > 0 : permits(namespaces, namespace);
}
