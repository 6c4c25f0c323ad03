import { valueAt } from "../../base/path.js";

// The resources that define a kind: CRDs, Crossplane's XRDs and Gatekeeper's ConstraintTemplates.

export const CONSTRAINT_GROUP = "constraints.gatekeeper.sh";

/** Whether a file's text is worth reading for them. */
export const mayDefineKinds = (text: string): boolean =>
  /(Custom|Composite)ResourceDefinition|ConstraintTemplate/.test(text);

export const isConstraintTemplate = (value: unknown): boolean =>
  valueAt(value, ["kind"]) === "ConstraintTemplate" &&
  String(valueAt(value, ["apiVersion"])).startsWith("templates.gatekeeper.sh/") &&
  // Without it, it is a patch.
  valueAt(value, ["spec", "crd", "spec", "names"]) !== undefined;

/** What a resource says that it defines, unchecked. Undefined for any other resource. */
export function definedKind(value: unknown): { group: unknown; kind: unknown } | undefined {
  if (isConstraintTemplate(value))
    return { group: CONSTRAINT_GROUP, kind: valueAt(value, ["spec", "crd", "spec", "names", "kind"]) };
  const own = valueAt(value, ["kind"]);
  if (own !== "CustomResourceDefinition" && own !== "CompositeResourceDefinition") return undefined;
  return { group: valueAt(value, ["spec", "group"]), kind: valueAt(value, ["spec", "names", "kind"]) };
}
