import { groupKind, groupOf, type KindName, kindKey } from "../../api/kind-name.js";
import type { Field } from "../../facts/field.js";
import type { ServedKind } from "../catalog.js";
import { isInNamespaceOf, withoutNamesakes } from "./namesakes.js";
import type { GivenObject } from "./objects.js";
import { selects } from "./policy-match.js";
import { afterDefaults, inNamespace, type Request } from "./request.js";

/** The params that a binding gives its policy, each of which a request must pass with. */
export type Params =
  | { type: "found"; values: unknown[] }
  /** None is among the inputs, though the cluster may have one. */
  | { type: "missing" }
  | { type: "unknown"; reason: string };

export async function paramsFor(policy: Field, binding: Field, request: Request): Promise<Params> {
  const [paramKind, reference] = [policy.get("paramKind"), binding.get("paramRef")];
  if (!paramKind.isSet || !reference.isSet) return { type: "found", values: [null] };
  const name = paramKind.value as KindName;
  const served = await servedKind(name, request);
  if (!served) return { type: "unknown", reason: `there is no schema for its params, ${kindKey(name)}` };

  const isNamespaced = served.scope !== "Cluster";
  const namespace = reference.get("namespace").text;
  const isInReach = (each: GivenObject): boolean =>
    !isNamespaced ||
    (namespace ? each.namespace === namespace : request.isNamespaced && isInNamespaceOf(request, each));
  const isNamed = (each: GivenObject): boolean =>
    reference.get("name").text
      ? each.name === reference.get("name").text
      : selects(reference.get("selector"), each.value) === true;
  const named = request.subject.context.given.admission.all(groupKind(name)).filter(isNamed);
  const found = withoutNamesakes(named.filter(isInReach), request);

  if (found.length === 0) {
    const mayBeThere =
      named.some(isInReach) ||
      (isNamespaced && named.some((each) => !each.namespace || !(namespace || request.namespace)));
    return mayBeThere
      ? { type: "unknown", reason: "it is not known which of its params applies" }
      : { type: "missing" };
  }
  const schema = await served.schema();
  const values = found.map((each) =>
    inNamespace(afterDefaults(each.value, served, schema, request.minor), isNamespaced ? each.namespace : undefined),
  );
  return { type: "found", values };
}

async function servedKind(name: KindName, { subject }: Request): Promise<ServedKind | undefined> {
  const { context, step } = subject;
  const key = kindKey(name);
  const own = await context.given.crds.group(groupOf(name));
  return (
    own?.kinds.get(key) ??
    context.added.get(key) ??
    step.kinds.get(key) ??
    (await context.findKinds?.(name, context))?.catalog.get(key)
  );
}
