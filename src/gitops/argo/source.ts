import { textAt } from "../../base/path.js";
import type { Checkout } from "../controller.js";
import type { Absence, Found, Source } from "../origins.js";
import type { Traced } from "../repository.js";
import type { Resource } from "../resource.js";

/** One source of an Application, with all that its rendering needs. */
export interface SourceJob {
  application: Resource;
  source: Traced;
  /** All its sources, for `$name/…`. */
  siblings: readonly Traced[];
  /** The name of the destination. */
  cluster: string;
  checkout: Checkout;
}

/** Of an Application's source, or of a git generator. */
export function originOf({ value }: Traced): Source {
  const url = textAt(value, "repoURL");
  return {
    url,
    revision: textAt(value, "targetRevision") ?? textAt(value, "revision"),
    isArtifact: url?.startsWith("oci://"),
  };
}

export const findIn = (source: Traced, path: string, { origins }: Checkout): Found | Absence =>
  origins.find(originOf(source), path, source.origin);

/** Any commit will do. */
const REVISION = "c0ffee00".repeat(5);

/** Fills in the variables of Argo CD's build environment. Like Go's os.Expand, it leaves nothing of any other. */
export function withBuildEnvironment(text: string, { application, source, checkout }: SourceJob): string {
  const environment = new Map([
    ["ARGOCD_APP_NAME", application.name],
    ["ARGOCD_APP_NAMESPACE", application.text("spec", "destination", "namespace")],
    ["ARGOCD_APP_PROJECT_NAME", application.text("spec", "project")],
    ["ARGOCD_APP_REVISION", REVISION],
    ["ARGOCD_APP_REVISION_SHORT", REVISION.slice(0, 7)],
    ["ARGOCD_APP_REVISION_SHORT_8", REVISION.slice(0, 8)],
    ["ARGOCD_APP_SOURCE_PATH", textAt(source.value, "path")],
    ["ARGOCD_APP_SOURCE_REPO_URL", textAt(source.value, "repoURL")],
    ["ARGOCD_APP_SOURCE_TARGET_REVISION", textAt(source.value, "targetRevision")],
    ["KUBE_VERSION", checkout.settings.kubeVersion?.replace(/^v/, "")],
  ]);
  return text.replace(/\$(?:\$|(\w+)|\{(\w+)\})/g, (whole, bare?: string, braced?: string) => {
    if (braced !== undefined && application.chain.unresolved.includes(braced) && !environment.has(braced)) return whole;
    return whole === "$$" ? "$" : (environment.get(bare ?? braced ?? "") ?? "");
  });
}
