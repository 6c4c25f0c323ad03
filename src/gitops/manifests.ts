import { type FieldPath, textAt, valuesIn } from "../base/path.js";
import type { Finding, Unseen } from "../check/results.js";
import { type Item, unseen } from "../inputs/manifest.js";
import type { TracedManifest } from "./cluster.js";
import type { Delivery } from "./controller.js";
import { isFluxOperatorSource } from "./flux/operator.js";
import { placesOf } from "./masking.js";
import { namespaceOf, type Traced, traced } from "./repository.js";
import { type Chain, findingOn } from "./resource.js";
import { MAYBE_SUBSTITUTED, type Substituted, type Substitution, substitute, type Variables } from "./variables.js";

/** What the resources of one build have in common. */
export interface Shipment extends Pick<Delivery, "namespace" | "withoutNamespace" | "lacksValues"> {
  scope: string;
  owner?: string | undefined;
  cluster?: string | undefined;
  inherited: Pick<Chain, "unresolved" | "secrets">;
  substitution: Substitution;
  /** Whether a field may be missing only because a patch was not applied. */
  mayLack(document: Traced, path: string): boolean;
  hasGatesOn?(): boolean;
}

/** A resource as it is sent, and the texts in it that came from a Secret. */
export function prepare(built: Traced, shipment: Shipment): { item: TracedManifest | Unseen; secrets: string[] } {
  const { scope, owner, namespace, cluster, inherited } = shipment;
  const substituted = substitute(built, shipment.substitution, inherited.unresolved);
  const { document, unset, faults } = substituted;
  const untyped = substituted.unknown.find(([field]) => field === "apiVersion" || field === "kind");
  if (untyped && faults.length === 0) {
    const why = `its ${untyped[0]} is encrypted, or has a variable with no value`;
    return { item: unseen(document.locate(untyped), "variable", why), secrets: [] };
  }
  const unknown = [...substituted.unknown, ...(shipment.lacksValues ? emptyFields(document) : [])];
  const secrets = [...new Set([...inherited.secrets, ...substituted.secrets])];
  const secret = secrets.length > 0 ? secretFields(document, secrets) : [];
  const item: TracedManifest = {
    type: "manifest",
    document,
    scope,
    cluster,
    namespace,
    owner,
    excuses: excuser(substituted, shipment),
  };
  if (unknown.length > 0) Object.assign(item, { unknown, unset });
  if (secret.length > 0) item.secret = secret;
  if (faults.length > 0)
    item.findings = faults.map(({ path, message }) =>
      findingOn(item, "cannot-deploy", path, message, built.locate(path)),
    );
  if (shipment.withoutNamespace && !namespaceOf(document.value))
    item.ifNamespaced = findingOn(item, "cannot-deploy", ["metadata"], shipment.withoutNamespace);
  return { item, secrets };
}

/** A pipe is taken as it is written, but for variables and encryption. */
export function preparePiped(item: Item, variables: Variables): Item {
  if (item.type !== "manifest") return item;
  const substitution = { ...MAYBE_SUBSTITUTED, variables };
  const inherited = { unresolved: [], secrets: [] };
  return prepare(traced(item.document), { scope: item.scope, inherited, substitution, mayLack: () => false }).item;
}

function excuser({ document, retyped }: Substituted, shipment: Shipment): (finding: Finding) => boolean {
  const { hasGatesOn, lacksValues, mayLack } = shipment;
  // Only Flux is known to drop the quotes around a variable.
  const mayBeText = shipment.substitution.by === "flux" || retyped.length === 0 ? undefined : retyped;
  return ({ code, path, expected }) => {
    if (code === "off-by-default" || code === "dropped-field") return hasGatesOn?.() ?? false;
    if (code === "bad-value" || code === "old-value") return isFluxOperatorSource(document.value, path);
    if (code === "wrong-type") return Boolean(mayBeText?.includes(path) && expected?.includes("string"));
    if (code === "condition") return mayLack(document, path);
    return code === "missing-field" && (lacksValues === true || mayLack(document, path));
  };
}

/** What a template makes of a value that it was not given: nothing, or a text with a part missing, as in `image:`. */
function emptyFields({ value }: Traced): FieldPath[] {
  const isEmpty = (each: unknown): boolean =>
    each === null || (typeof each === "string" && /^$|^[-.:]|[-.:]$/.test(each));
  return [...valuesIn(value)].flatMap(([path, each]) => (isEmpty(each) ? [path] : []));
}

function secretFields({ value }: Traced, secrets: readonly string[]): FieldPath[] {
  const isType = (path: FieldPath): boolean => path.length === 1 && textAt(value, ...path) !== undefined;
  return placesOf(secrets, value).filter((path) => !isType(path));
}
