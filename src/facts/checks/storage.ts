import { compareText } from "../../base/text.js";
import { reportFractionalBytes } from "./amounts.js";
import { type Check, type Checks, keysAndValues, repeats, reportRepeats, reportSize, textsOf } from "./check.js";
import type { Field } from "./field.js";
import { KIBIBYTE } from "./metadata.js";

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

function oldAnnotation(at: string, key: string, successor: string, since: number): Check {
  return {
    summary: `The annotation ${key} is deprecated.`,
    at,
    since,
    warning: "deprecated-field",
    witness: { metadata: { annotations: { [key]: "fast" } } },
    run(resource, report) {
      const annotation = resource.get("metadata", "annotations", key);
      if (annotation.isPresent) report(annotation, `is deprecated: use ${successor}`);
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
    summary: "No term, no key of a term and no value of a key is repeated.",
    at: "storage.StorageClass.allowedTopologies",
    witness: [term("a", "b"), term("b", "a")],
    run({ items }, report) {
      for (const [repeat, first] of repeats(items, identityOfTerm)) report(repeat, "repeats an earlier term", first);
      for (const expressions of items.map((each) => each.get("matchLabelExpressions"))) {
        reportRepeats(expressions.each("key"), report);
        for (const values of expressions.each("values")) reportRepeats(values.items, report);
      }
    },
  },
  "parameters-size": {
    summary: "The parameters have at most 256 KiB in all.",
    at: "storage.{StorageClass,VolumeAttributesClass}.parameters",
    witness: { large: "a".repeat(256 * KIBIBYTE) },
    run: (parameters, report) => reportSize(parameters, { texts: keysAndValues(parameters) }, 256 * KIBIBYTE, report),
  },
  "token-audiences": {
    summary: "Each audience has one token, and only one token has no audience.",
    at: "storage.CSIDriverSpec.tokenRequests",
    witness: [{ audience: "a" }, { audience: "a", expirationSeconds: 600 }],
    run(requests, report) {
      for (const [repeat, first] of repeats(requests.each("audience"), ({ text }) => text)) {
        report(repeat, `the audience ${repeat.quoted} already has a token`, first);
      }
    },
  },
  "topology-keys": {
    summary: "Each topology key is listed once.",
    at: "storage.CSINodeDriver.topologyKeys",
    witness: ["a", "a"],
    run: ({ items }, report) => reportRepeats(items, report),
  },

  "fractional-claim": {
    ...WHOLE_BYTES,
    at: "core.PersistentVolumeClaimSpec",
    since: 25,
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
    since: 25,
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
  "claim-class-annotation": oldAnnotation("core.PersistentVolumeClaim", CLASS_ANNOTATION, "spec.storageClassName", 27),
  "volume-class-annotation": oldAnnotation("core.PersistentVolume", CLASS_ANNOTATION, "spec.storageClassName", 27),
  "mount-options-annotation": oldAnnotation(
    "core.PersistentVolume",
    "volume.beta.kubernetes.io/mount-options",
    "spec.mountOptions",
    31,
  ),
  "recycle-policy": {
    summary: "The policy Recycle is deprecated.",
    at: "core.PersistentVolume.spec.persistentVolumeReclaimPolicy",
    since: 28,
    warning: "deprecated-field",
    witness: "Recycle",
    run(policy, report) {
      if (policy.text === "Recycle") report(policy, "Recycle is deprecated: provision volumes dynamically");
    },
  },
};
