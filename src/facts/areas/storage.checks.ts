import { compareText } from "../../base/text.js";
import { type Check, type Checks, halves, keysAndValues, repeats, reportSize, textsOf } from "../check.js";
import type { Field } from "../field.js";
import { reportFractionalBytes } from "../values/amounts.js";
import { KIBIBYTE } from "./metadata.checks.js";

const term = (...values: string[]): object => ({ matchLabelExpressions: [{ key: "zone", values }] });

/** The same for terms that differ only in their order. */
function identityOfTerm(topology: Field): string {
  const identityOf = (expression: Field): string =>
    JSON.stringify([expression.get("key").text, textsOf(expression.get("values").items).sort(compareText)]);
  return topology.get("matchLabelExpressions").items.map(identityOf).sort(compareText).join();
}

const referenceIn = (source: Field): string =>
  textsOf(["apiGroup", "kind", "name"].map((name) => source.get(name)))
    .filter(Boolean)
    .join("/");

function oldAnnotation(at: string, key: string, successor: string): Check {
  return {
    summary: `The annotation ${key} is deprecated.`,
    at,
    warning: "deprecated-field",
    witness: { metadata: { annotations: { [key]: "fast" } } },
    run(resource, report) {
      const annotation = resource.get("metadata", "annotations", key);
      // The server does not look at a StatefulSet's claims for it.
      if (annotation.isPresent && !resource.parent) report(annotation, `is deprecated: use ${successor}`);
    },
  };
}

const CLASS_ANNOTATION = "volume.beta.kubernetes.io/storage-class";
const WHOLE_BYTES = { summary: "A size should be a whole number of bytes.", warning: "suspect-value" } as const;

export const STORAGE: Checks = {
  "data-sources-agree": {
    summary: "dataSource and dataSourceRef name the same object, if both are given.",
    at: "core.PersistentVolumeClaimSpec",
    witness: {
      dataSource: { kind: "PersistentVolumeClaim", name: "a" },
      dataSourceRef: { kind: "PersistentVolumeClaim", name: "b" },
    },
    run(spec, report) {
      const [source, reference] = [spec.get("dataSource"), spec.get("dataSourceRef")];
      if (!source.isSet || !reference.isSet || referenceIn(source) === referenceIn(reference)) return;
      report(
        source,
        `names ${referenceIn(source)}, but must agree with the reference to ${referenceIn(reference)}`,
        reference,
      );
    },
  },
  "topologies-differ": {
    summary: "No term is repeated, in any order.",
    at: "storage.StorageClass.allowedTopologies",
    witness: [term("a", "b"), term("b", "a")],
    run({ items }, report) {
      for (const [repeat, first] of repeats(items, identityOfTerm)) report(repeat, "repeats an earlier term", first);
    },
  },
  "parameters-size": {
    summary: "The parameters have at most 256 KiB in all.",
    at: "storage.{StorageClass,VolumeAttributesClass}.parameters",
    witness: halves(256 * KIBIBYTE),
    run: (parameters, report) => reportSize(parameters, { texts: keysAndValues(parameters) }, 256 * KIBIBYTE, report),
  },

  "fractional-claim": {
    ...WHOLE_BYTES,
    at: "core.PersistentVolumeClaimSpec",
    witness: { resources: { requests: { storage: "500m" } } },
    run(spec, report) {
      reportFractionalBytes(
        ["requests", "limits"].map((list) => spec.get("resources", list, "storage")),
        report,
      );
    },
  },
  "fractional-claim-template": {
    ...WHOLE_BYTES,
    at: "apps.StatefulSetSpec",
    witness: {
      volumeClaimTemplates: [
        {
          metadata: { name: "data" },
          spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "500m" } } },
        },
      ],
    },
    run(spec, report) {
      const sizesIn = (list: string): Field[] =>
        spec.get("volumeClaimTemplates").each("spec", "resources", list, "storage");
      reportFractionalBytes(["requests", "limits"].flatMap(sizesIn), report);
    },
  },
  "claim-class-annotation": oldAnnotation("core.PersistentVolumeClaim", CLASS_ANNOTATION, "spec.storageClassName"),
  "volume-class-annotation": oldAnnotation("core.PersistentVolume", CLASS_ANNOTATION, "spec.storageClassName"),
  "mount-options-annotation": oldAnnotation(
    "core.PersistentVolume",
    "volume.beta.kubernetes.io/mount-options",
    "spec.mountOptions",
  ),
  "token-in-secrets": {
    summary: "A driver that asks for tokens should say whether it takes them as secrets.",
    at: "storage.CSIDriverSpec",
    since: 35,
    warning: "suspect-value",
    witness: { tokenRequests: [{ audience: "a" }], serviceAccountTokenInSecrets: null },
    run(spec, report) {
      const requests = spec.get("tokenRequests");
      if (requests.items.length === 0 || spec.get("serviceAccountTokenInSecrets").isSet) return;
      report(requests, "the tokens may end up in logs: set serviceAccountTokenInSecrets, if the driver supports it");
    },
  },
  "recycle-policy": {
    summary: "The policy Recycle is deprecated.",
    at: "core.PersistentVolume.spec.persistentVolumeReclaimPolicy",
    warning: "deprecated-field",
    witness: "Recycle",
    run(policy, report) {
      if (policy.text === "Recycle") report(policy, "Recycle is deprecated: provision volumes dynamically");
    },
  },
};
