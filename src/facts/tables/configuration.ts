import { has, having, is, lacks, when, within } from "../conditions.js";
import {
  CIDR,
  CONFIG_KEY,
  DNS_LABEL,
  DNS_SUBDOMAIN,
  LABEL_VALUE,
  NON_NEGATIVE_QUANTITY,
  orEmpty,
  QUALIFIED_NAME,
} from "../grammars.js";
import {
  keys,
  lasting,
  NEEDED,
  NOT_NEGATIVE,
  OPTIONAL,
  oneOf,
  POSITIVE,
  type Rule,
  type Table,
  unique,
} from "../rule.js";
import { labelsAt, SELECTOR_VALUES } from "./metadata.js";

function secretNeeds(type: string, key: string): Rule {
  const anyOf = ["data", "stringData"].map((map) => having(map, { required: [key] }));
  return when(is("type", type), { anyOf }, `a Secret of type ${type} needs the key ${key}`);
}

export const CONFIGURATION: Table = {
  "core.{ConfigMap.data,ConfigMap.binaryData,Secret.data,Secret.stringData}": lasting(keys(CONFIG_KEY)),
  "core.Secret": [
    secretNeeds("kubernetes.io/tls", "tls.crt"),
    secretNeeds("kubernetes.io/tls", "tls.key"),
    secretNeeds("kubernetes.io/dockerconfigjson", ".dockerconfigjson"),
    secretNeeds("kubernetes.io/dockercfg", ".dockercfg"),
    secretNeeds("kubernetes.io/ssh-auth", "ssh-privatekey"),
    when(
      is("type", "kubernetes.io/service-account-token"),
      having("metadata.annotations", { required: ["kubernetes.io/service-account.name"] }),
      "a service account's token needs the annotation kubernetes.io/service-account.name",
    ),
  ],

  "core.ResourceQuotaSpec.hard": keys(QUALIFIED_NAME),
  "core.ResourceQuotaSpec.hard.*": NON_NEGATIVE_QUANTITY,
  "core.ScopedResourceSelectorRequirement": SELECTOR_VALUES,
  "core.LimitRangeSpec.limits": unique("type"),
  "core.LimitRangeItem.type": {
    title: "Container, Pod, PersistentVolumeClaim or a name with a prefix",
    pattern: "^(Container|Pod|PersistentVolumeClaim)$|/",
  },
  "core.LimitRangeItem.{max,min,default,defaultRequest,maxLimitRequestRatio}": keys(QUALIFIED_NAME),

  "core.NamespaceSpec.finalizers[]": QUALIFIED_NAME,
  "core.NodeSpec.taints": unique("key", "effect"),
  // A podCIDR that differs takes the list's place.
  "core.NodeSpec": when(lacks("podCIDR:text"), within("podCIDRs", { items: CIDR })),
  "core.NodeSpec.podCIDR": orEmpty(CIDR),
  "core.Taint.key": QUALIFIED_NAME,
  "core.Taint.value": LABEL_VALUE,

  "node/v1.RuntimeClass.handler": DNS_LABEL,
  "node.Overhead.podFixed.*": NON_NEGATIVE_QUANTITY,
  ...labelsAt("node.Scheduling.nodeSelector"),

  "coordination.LeaseSpec.leaseDurationSeconds": POSITIVE,
  "coordination.LeaseSpec.leaseTransitions": NOT_NEGATIVE,
  "coordination.LeaseCandidate.spec": NEEDED,

  // An Event made through the core API is listed here too, without these fields. Only a new one needs them.
  "events.Event.eventTime": OPTIONAL,
  "events/v1.Event": when(within("metadata", lacks("resourceVersion:text")), {
    allOf: [
      has(
        "eventTime:text",
        "type:text",
        "action:text",
        "reason:text",
        "reportingController:text",
        "reportingInstance:text",
      ),
      within("type", oneOf("Normal", "Warning")),
      within("reportingController", QUALIFIED_NAME),
      within("metadata.name", orEmpty(DNS_SUBDOMAIN)),
    ],
  }),
  "events/v1.EventSeries.count": { minimum: 2 },

  "storagemigration.StorageVersionMigration.spec": NEEDED,
  "storagemigration.GroupVersionResource.{resource,version}": NEEDED,
};
