import { isRecord } from "../../base/json.js";
import { type Checks, halves, reportSize, textsOf } from "../check.js";
import type { Field } from "../field.js";
import { parsesAsJson } from "../values/json.js";
import { areDifferent, certifiedKey, publicHalf } from "../values/keys.js";
import { decodeBase64, firstPemBlock } from "../values/pem.js";

const MEBIBYTE = 1024 * 1024;
const TAINTS = "scheduler.alpha.kubernetes.io/taints";
const MOUNTABLE_SECRETS = "kubernetes.io/enforce-mountable-secrets";

const REGISTRY_KEYS = new Map([
  ["kubernetes.io/dockercfg", ".dockercfg"],
  ["kubernetes.io/dockerconfigjson", ".dockerconfigjson"],
]);

function decodedSize(values: readonly Field[]): number {
  const sizeOf = ({ text }: Field): number => Math.floor((text.replace(/[\r\n=]/g, "").length * 3) / 4);
  return values.reduce((sum, value) => sum + sizeOf(value), 0);
}

/** A Secret's entry. One in `stringData` replaces one in `data`. `content` is undefined if there is none to read. */
function entryOf(secret: Field, key: string): { field: Field; content: string | undefined } {
  const [plain, encoded] = [secret.get("stringData", key), secret.get("data", key)];
  if (plain.isPresent) return { field: plain, content: plain.text };
  return { field: encoded, content: encoded.isPresent ? decodeBase64(encoded.text) : undefined };
}

// No message here quotes a value: it may be a secret.
export const CONFIGURATION: Checks = {
  "config-keys-differ": {
    summary: "No key is in both data and binaryData.",
    at: "core.ConfigMap",
    lasting: true,
    witness: { data: { same: "a" }, binaryData: { same: "YQ==" } },
    run(map, report) {
      for (const binary of map.get("binaryData").members) {
        const text = map.get("data", binary.name);
        if (text.isPresent) report(binary, `the key "${binary.name}" is already used`, text);
      }
    },
  },
  "config-size": {
    summary: "The values have at most 1 MiB in all.",
    at: "core.ConfigMap",
    witness: { data: halves(MEBIBYTE) },
    run(map, report) {
      const [data, binary] = [map.get("data"), map.get("binaryData")];
      const content = { texts: textsOf(data.members), otherBytes: decodedSize(binary.members) };
      reportSize(data.isSet ? data : binary, content, MEBIBYTE, report);
    },
  },
  "secret-size": {
    summary: "The values have at most 1 MiB in all.",
    at: "core.Secret",
    witness: { stringData: halves(MEBIBYTE) },
    run(secret, report) {
      const [data, plain] = [secret.get("data"), secret.get("stringData")];
      const kept = data.members.filter(({ name }) => !plain.get(name).isPresent);
      const content = { texts: textsOf(plain.members), otherBytes: decodedSize(kept) };
      reportSize(data.isSet ? data : plain, content, MEBIBYTE, report);
    },
  },
  "registry-json": {
    summary: "A registry Secret holds a JSON object.",
    at: "core.Secret",
    witness: { type: "kubernetes.io/dockerconfigjson", stringData: { ".dockerconfigjson": "{" } },
    run(secret, report) {
      const type = secret.get("type");
      const key = REGISTRY_KEYS.get(type.text);
      const entry = key === undefined ? undefined : entryOf(secret, key);
      if (entry?.content === undefined || parsesAsJson(entry.content, isRecord)) return;
      report(entry.field, `must hold a JSON object in a Secret of type ${type.text}`, type);
    },
  },

  "node-annotations": {
    summary: "The annotations for taints and for pods to avoid hold JSON.",
    at: "core.Node",
    witness: { metadata: { annotations: { [TAINTS]: "{" } } },
    run(node, report) {
      const annotations = node.get("metadata", "annotations");
      const [taints, avoided] = [
        annotations.get(TAINTS),
        annotations.get("scheduler.alpha.kubernetes.io/preferAvoidPods"),
      ];
      if (taints.text && !parsesAsJson(taints.text, Array.isArray)) report(taints, "must hold a JSON list");
      if (avoided.text && !parsesAsJson(avoided.text, isRecord)) report(avoided, "must hold a JSON object");
    },
  },
  "tls-pem": {
    summary: "A TLS Secret should hold a certificate and its own private key, in PEM form.",
    at: "core.Secret",
    warning: "suspect-value",
    witness: { type: "kubernetes.io/tls", stringData: { "tls.crt": "a", "tls.key": "a" } },
    run(secret, report) {
      if (secret.get("type").text !== "kubernetes.io/tls") return;
      const [certificate, key] = [entryOf(secret, "tls.crt"), entryOf(secret, "tls.key")];
      const certified = certifiedKey(firstPemBlock(certificate.content ?? "", "CERTIFICATE"));
      if (certificate.content !== undefined && !certified)
        report(certificate.field, "holds no certificate in PEM form");
      const own = publicHalf(firstPemBlock(key.content ?? "", "PRIVATE KEY"));
      // One message serves both faults, since a report keeps only the words that a secret's value cannot change.
      if (key.content !== undefined && (!own || (certified && areDifferent(certified, own))))
        report(key.field, "does not hold the private key of the first certificate, in PEM form");
    },
  },
  "mountable-secrets-annotation": {
    summary: `The annotation ${MOUNTABLE_SECRETS} is deprecated.`,
    at: "core.ServiceAccount",
    warning: "deprecated-field",
    witness: { metadata: { annotations: { [MOUNTABLE_SECRETS]: "true" } } },
    run(account, report) {
      const annotation = account.get("metadata", "annotations", MOUNTABLE_SECRETS);
      if (annotation.isPresent) report(annotation, "is deprecated: keep Secrets apart with namespaces");
    },
  },
  "node-external-id": {
    summary: "externalID is deprecated.",
    at: "core.NodeSpec.externalID",
    warning: "deprecated-field",
    witness: "a",
    run(id, report) {
      if (id.text) report(id, "is deprecated, and nothing reads it");
    },
  },
};
