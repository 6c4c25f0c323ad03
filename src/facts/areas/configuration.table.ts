import { has, having, is, lacks, union, when, within } from "../conditions.js";
import {
  CIDR,
  CONFIG_KEY,
  DNS_LABEL,
  DNS_SUBDOMAIN,
  LABEL_VALUE,
  LETTER_FIRST_LABEL,
  orEmpty,
  PREFIXED_NAME,
  QUALIFIED_NAME,
  SEMANTIC_VERSION,
} from "../grammars.js";
import { keys, lasting, NEEDED, NOT_NEGATIVE, needed, POSITIVE, type Rule, type Table, unique } from "../rule.js";
import { labelsAt } from "./metadata.table.js";
import { FINALIZER } from "./names.table.js";

/** A Secret of this type needs one of these keys. */
function secretNeeds(type: string, ...names: string[]): Rule {
  const anyOf = ["data", "stringData"].flatMap((map) => names.map((key) => having(map, { required: [key] })));
  return when(is("type", type), { anyOf }, `a Secret of type ${type} needs the key ${names.join(" or ")}`);
}

const ACCOUNT_NAME = "kubernetes.io/service-account.name";
const KEY_IS_FILLED = {
  required: ["ssh-privatekey"],
  ...within("ssh-privatekey", { type: ["string", "array"], minLength: 1 }),
};
const MEBIBYTE: Rule = { maxLength: 2 ** 20 };
const LEASE_STRATEGY = {
  title: "OldestEmulationVersion, or a name with a prefix",
  pattern: `^OldestEmulationVersion$|${PREFIXED_NAME.pattern}`,
};

export const CONFIGURATION: Table = {
  "core.{ConfigMap.data,ConfigMap.binaryData,Secret.data,Secret.stringData}": lasting(keys(CONFIG_KEY)),
  // The limit is on all values together, so no single one can pass it.
  "core.{ConfigMap.data,Secret.stringData}.*": MEBIBYTE,
  "core.Secret": [
    secretNeeds("kubernetes.io/tls", "tls.crt"),
    secretNeeds("kubernetes.io/tls", "tls.key"),
    secretNeeds("kubernetes.io/dockerconfigjson", ".dockerconfigjson"),
    secretNeeds("kubernetes.io/dockercfg", ".dockercfg"),
    secretNeeds("kubernetes.io/basic-auth", "username", "password"),
    when(
      is("type", "kubernetes.io/ssh-auth"),
      { anyOf: ["data", "stringData"].map((map) => having(map, KEY_IS_FILLED)) },
      "a Secret of type kubernetes.io/ssh-auth needs a value for the key ssh-privatekey",
    ),
    when(
      is("type", "kubernetes.io/service-account-token"),
      having("metadata.annotations", has(`${ACCOUNT_NAME}:text`)),
      `a service account's token needs the annotation ${ACCOUNT_NAME}`,
    ),
  ],

  "core.NamespaceSpec.finalizers[]": FINALIZER,
  "core.NodeSpec.taints": unique("key", "effect"),
  // A podCIDR that differs takes the list's place.
  "core.NodeSpec": when(lacks("podCIDR:text"), within("podCIDRs", { items: CIDR, maxItems: 2, uniqueItems: true })),
  "core.NodeSpec.podCIDR": orEmpty(CIDR),
  "core.Taint.key": QUALIFIED_NAME,
  "core.Taint.value": LABEL_VALUE,

  "node/v1.RuntimeClass.handler": DNS_LABEL,
  "node.Scheduling.tolerations": unique(),
  ...labelsAt("node.Scheduling.nodeSelector"),

  "coordination.LeaseSpec.leaseDurationSeconds": POSITIVE,
  "coordination.LeaseSpec.leaseTransitions": NOT_NEGATIVE,
  "coordination.LeaseSpec": when(has("preferredHolder:text"), has("strategy:text"), "preferredHolder needs a strategy"),
  "coordination.{Lease,LeaseCandidate}Spec.strategy": LEASE_STRATEGY,
  "coordination.LeaseCandidate.spec": NEEDED,
  "coordination.LeaseCandidateSpec": union("strategy", { OldestEmulationVersion: "emulationVersion:text" }),
  "coordination.LeaseCandidateSpec.leaseName": NEEDED,
  "coordination.LeaseCandidateSpec.{binaryVersion,emulationVersion}": orEmpty(SEMANTIC_VERSION),
  "coordination/{v1alpha2,v1beta1}.LeaseCandidateSpec.binaryVersion": NEEDED,

  "storagemigration.StorageVersionMigration.spec": NEEDED,
  "storagemigration.GroupVersionResource.{resource,version}": NEEDED,
  "storagemigration.StorageVersionMigrationSpec.resource.resource": needed(LETTER_FIRST_LABEL),
  "storagemigration.StorageVersionMigrationSpec.resource.group": orEmpty(DNS_SUBDOMAIN),
};
