import { listAt, textAt } from "../../base/path.js";
import type { Handling } from "../controller.js";
import { ignoredByArgo } from "../ignored-fields.js";
import type { Traced } from "../repository.js";
import type { Resource } from "../resource.js";

/** How an Application syncs one resource. Undefined for one that it never applies. */
export function syncing({ value }: Traced, application: Resource): Handling | undefined {
  const annotation = (name: string): string[] =>
    textAt(value, "metadata", "annotations", name)
      ?.split(",")
      .map((each) => each.trim()) ?? [];
  const hooks = [...annotation("argocd.argoproj.io/hook"), ...annotation("helm.sh/hook")];
  if (hooks.includes("Skip")) return undefined;
  const options = [
    ...annotation("argocd.argoproj.io/sync-options"),
    ...listAt(application.at("spec", "syncPolicy", "syncOptions")).map(String),
  ];
  // The resource's own comes first.
  const option = (name: string): string | undefined =>
    options.find((each) => each.startsWith(`${name}=`))?.slice(name.length + 1);
  const isHook = hooks.some((hook) => hook !== "crd-install");
  // `Replace=true` sends a plain create or update.
  const way = option("Replace") === "true" ? undefined : option("ServerSideApply") === "true" ? "server" : "client";
  const automated = (field: string): unknown => application.at("spec", "syncPolicy", "automated", field);
  return {
    apply: { way, replaces: isHook || (option("Force") === "true" && way !== "server") },
    isPruned:
      automated("prune") === true &&
      automated("enabled") !== false &&
      !isHook &&
      (option("Prune") ?? "true") === "true",
    ignoredFields:
      option("RespectIgnoreDifferences") === "true"
        ? ignoredByArgo(application.list("spec", "ignoreDifferences"), value)
        : undefined,
    isShared: isHook,
  };
}
