import type { YamlDocument } from "../yaml/documents.js";
import { AdmissionObjects, mayAdmit } from "./admission/objects.js";
import { type ConvertCrds, InputCrds, mayDefineKinds } from "./input-crds.js";

/** Whether a file's text is worth reading for `offer`. */
export const mayGive = (text: string): boolean => mayDefineKinds(text) || mayAdmit(text);

/**
 * The objects among one cluster's inputs that decide what becomes of the others. They are collected in two rounds,
 * since only a policy says which kind its params are.
 */
export class GivenObjects {
  readonly crds: InputCrds;
  readonly admission = new AdmissionObjects();

  constructor(private readonly convertCrds: ConvertCrds) {
    this.crds = new InputCrds(convertCrds);
  }

  emptied(): GivenObjects {
    return new GivenObjects(this.convertCrds);
  }

  /** The first round. `namespace` is where the object lands if it names none. */
  offer(document: YamlDocument, namespace?: string): void {
    this.crds.offer(document);
    this.admission.offer(document, namespace);
  }

  /** The kinds to look for in the second round. Mostly there are none. */
  furtherKinds(): string[] {
    return this.admission.furtherKinds();
  }

  offerFurther(document: YamlDocument, namespace?: string): void {
    this.admission.offerFurther(document, namespace);
  }
}
