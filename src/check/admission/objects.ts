import { groupKind } from "../../api/kind-name.js";
import { textAt, valueAt } from "../../base/path.js";
import type { YamlDocument } from "../../yaml/documents.js";

export const POD_SECURITY = "pod-security.kubernetes.io/";
export const POLICY = "admissionregistration.k8s.io/ValidatingAdmissionPolicy";
export const BINDING = `${POLICY}Binding`;
export const LIMIT_RANGE = "/LimitRange";
export const NAMESPACE = "/Namespace";

export const mayAdmit = (text: string): boolean =>
  text.includes(POD_SECURITY) || text.includes("ValidatingAdmissionPolicy") || text.includes("LimitRange");

export interface GivenObject {
  value: unknown;
  origin: string;
  name: string;
  /** Undefined if neither the object nor its deployer names one. */
  namespace: string | undefined;
}

/** The Namespaces, policies, bindings, params and LimitRanges of one cluster. */
export class AdmissionObjects {
  /** False as long as nothing was offered that could refuse a resource. */
  hasAny = false;
  private readonly byKind = new Map<string, GivenObject[]>();
  private readonly further = new Set([NAMESPACE]);

  offer(document: YamlDocument, namespace: string | undefined): void {
    const kind = groupKind(document.value);
    if (kind === NAMESPACE) {
      const labels = Object.keys(valueAt(document.value, ["metadata", "labels"]) ?? {});
      this.hasAny ||= labels.some((label) => label.startsWith(POD_SECURITY));
    }
    if (kind !== POLICY && kind !== BINDING && kind !== LIMIT_RANGE) return;
    this.hasAny = true;
    this.add(kind, document, namespace);
    const paramKind = valueAt(document.value, ["spec", "paramKind"]);
    if (kind === POLICY && paramKind) this.further.add(groupKind(paramKind));
  }

  furtherKinds(): string[] {
    return this.hasAny ? [...this.further].map((kind) => kind.slice(kind.indexOf("/") + 1)) : [];
  }

  offerFurther(document: YamlDocument, namespace: string | undefined): void {
    const kind = groupKind(document.value);
    const wasOffered = kind === POLICY || kind === BINDING || kind === LIMIT_RANGE;
    if (this.hasAny && this.further.has(kind) && !wasOffered) this.add(kind, document, namespace);
  }

  all(kind: string): readonly GivenObject[] {
    return this.byKind.get(kind) ?? [];
  }

  private add(kind: string, { value, origin }: YamlDocument, landsIn: string | undefined): void {
    const name = textAt(value, "metadata", "name") ?? "";
    const namespace = textAt(value, "metadata", "namespace") || landsIn;
    const objects = this.byKind.get(kind) ?? [];
    objects.push({ value, origin, name, namespace });
    this.byKind.set(kind, objects);
  }
}
