import { defaultsTo, exactlyOne, has, having, is, lacks, when, within } from "../conditions.js";
import {
  DNS_LABEL,
  DNS_SUBDOMAIN,
  grammar,
  IP,
  LABEL_REFERENCE,
  LABEL_VALUE,
  NON_NEGATIVE_QUANTITY,
  orEmpty,
} from "../grammars.js";
import {
  between,
  lasting,
  NEEDED,
  needed,
  oneOf,
  POSITIVE,
  since,
  type Table,
  UNVALIDATED,
  unique,
  until,
} from "../rule.js";
import { USER_ID } from "./containers.js";
import { labelsAt, SELECTOR_VALUES } from "./metadata.js";

const NO_CONDITIONS = lasting({ allOf: undefined });

export const PODS: Table = {
  "core.Pod.spec": lasting(NEEDED),
  "core.PodTemplate.template": NEEDED,
  "core.PodTemplateSpec.spec": NEEDED,

  "core.PodSpec": when(
    is("dnsPolicy", "None"),
    having("dnsConfig", has("nameservers:list")),
    "dnsPolicy None needs dnsConfig.nameservers",
  ),
  "core.PodSpec.containers": lasting(NEEDED),
  "core.PodSpec.{containers,initContainers,volumes}": lasting(unique("name")),
  "core.PodSpec.{resourceClaims,schedulingGates}": unique("name"),
  "core.PodSpec.topologySpreadConstraints": unique("topologyKey", "whenUnsatisfiable"),
  "core.PodSpec.initContainers[]": when(
    lacks("restartPolicy"),
    lacks("lifecycle", "livenessProbe", "readinessProbe", "startupProbe"),
    "an init container can have probes or a lifecycle only with restartPolicy Always",
  ),
  // Seldom used, and deep in every pod template: their conditions would slow kubeconform for little gain.
  "core.PodSpec.initContainers[].{{liveness,readiness,startup}Probe,lifecycle.{postStart,preStop}}": NO_CONDITIONS,
  "core.{PodAffinityTerm.namespaceSelector.matchExpressions,NodeSelectorTerm.matchFields}[]": NO_CONDITIONS,
  "core.{DownwardAPIProjection.items,ClusterTrustBundleProjection.labelSelector.matchExpressions}[]": NO_CONDITIONS,
  "core.PersistentVolumeClaimTemplate.spec.selector.matchExpressions[]": NO_CONDITIONS,
  "core.PodSpec.initContainers[].{securityContext.seccompProfile,volumeMounts[],envFrom[]}": NO_CONDITIONS,
  "core.PodAffinity.preferredDuringSchedulingIgnoredDuringExecution[].podAffinityTerm.labelSelector.matchExpressions[]":
    NO_CONDITIONS,
  // They cannot be created, only added later; an exported Pod has them.
  "core.PodSpec.ephemeralContainers": UNVALIDATED,
  "core.PodTemplateSpec.spec.ephemeralContainers": { maxItems: 0, items: undefined },
  "core.PodSpec.activeDeadlineSeconds": between(1, 2 ** 31 - 1),
  "core.PodSpec.{serviceAccountName,nodeName,priorityClassName}": orEmpty(DNS_SUBDOMAIN),
  "core.PodSpec.runtimeClassName": DNS_SUBDOMAIN,
  "core.PodSpec.{hostname,subdomain}": orEmpty(DNS_LABEL),
  "core.PodSpec.overhead.*": NON_NEGATIVE_QUANTITY,
  ...labelsAt("core.PodSpec.nodeSelector", lasting),

  "core.PodOS.name": oneOf("linux", "windows"),
  "core.PodReadinessGate.conditionType": LABEL_REFERENCE,
  "core.PodSchedulingGate.name": since(29, LABEL_REFERENCE),
  "core.PodResourceClaim": exactlyOne("resourceClaimName", "resourceClaimTemplateName").map((rule) => since(31, rule)),
  "core.PodResourceClaim.name": DNS_LABEL,
  "core.PodResourceClaim.{resourceClaimName,resourceClaimTemplateName}": DNS_SUBDOMAIN,
  "core.HostAlias.ip": needed(IP),
  "core.HostAlias.hostnames[]": DNS_SUBDOMAIN,
  "core.PodDNSConfig.nameservers": { maxItems: 3 },
  "core.PodDNSConfig.nameservers[]": IP,
  "core.PodDNSConfigOption.name": NEEDED,

  "core.PodSecurityContext.{fsGroup,supplementalGroups[]}": USER_ID,
  "core.PodSecurityContext.seLinuxChangePolicy": oneOf("Recursive", "MountOption"),
  "core.PodSecurityContext.sysctls": unique("name"),
  "core.Sysctl.name": grammar(
    "a sysctl name such as net.core.somaxconn",
    "([a-z0-9]([-_a-z0-9]*[a-z0-9])?[./])*[a-z0-9]([-_a-z0-9]*[a-z0-9])?",
    253,
  ),

  "core.Toleration": [
    when(lacks("key:text"), is("operator", "Exists"), "a toleration without a key needs operator Exists"),
    when(is("operator", "Exists"), lacks("value:text"), "operator Exists takes no value"),
    when(has("tolerationSeconds"), is("effect", "NoExecute"), "tolerationSeconds needs effect NoExecute"),
    when(defaultsTo("operator", "Equal"), within("value", LABEL_VALUE)),
  ],
  "core.Toleration.key": orEmpty(LABEL_REFERENCE),

  "core.NodeSelectorRequirement": SELECTOR_VALUES,
  "core.NodeSelectorTerm.matchExpressions[].key": LABEL_REFERENCE,
  "core.{PreferredSchedulingTerm,WeightedPodAffinityTerm}.weight": between(1, 100),
  "core.PodAffinityTerm.topologyKey": LABEL_REFERENCE,
  "core.PodAffinityTerm.namespaces[]": DNS_LABEL,
  "core.TopologySpreadConstraint.{maxSkew,minDomains}": POSITIVE,
  "core.TopologySpreadConstraint.labelSelector": until(28, UNVALIDATED),
};
