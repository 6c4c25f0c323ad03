import { atMostOne, defaultsTo, exactlyOne, has, having, is, lacks, valuesAt, when, within } from "../conditions.js";
import {
  DNS_LABEL,
  DNS_SUBDOMAIN,
  grammar,
  IP,
  LABEL_REFERENCE,
  orEmpty,
  PREFIXED_NAME,
  SUBDOMAIN,
} from "../grammars.js";
import { between, lasting, NEEDED, needed, oneOf, since, type Table, UNVALIDATED, unique } from "../rule.js";
import { IS_NEW } from "./metadata.table.js";

const SEARCH_LABEL = "_?[a-z0-9]([-_a-z0-9]*[a-z0-9])?";
const SEARCH_DOMAIN = grammar("a lower-case domain name", `(\\.|${SEARCH_LABEL}(\\.${SEARCH_LABEL})*\\.?)`, 254);

export const PODS: Table = {
  "core.Pod": [
    when(
      IS_NEW,
      within("spec", lacks("ephemeralContainers:list")),
      "is forbidden in a new Pod: ephemeral containers are added to a running one",
    ),
    when(
      having("metadata.annotations", { required: ["kubernetes.io/config.mirror"] }),
      within("spec", has("nodeName:text")),
      "a mirror Pod needs a nodeName",
    ),
  ],
  "core.Pod.spec": [lasting(NEEDED), atMostOne("nodeName:text", "schedulingGates:list")],
  "core.PodTemplate.template": NEEDED,
  "core.PodTemplateSpec.spec": NEEDED,
  "core.{Pod,PodTemplateSpec}.metadata.annotations": valuesAt(
    "^controller\\.kubernetes\\.io/pod-deletion-cost$",
    grammar("a 32-bit integer", "(0|-[0-9]+|[1-9][0-9]{0,9})"),
  ),

  "core.PodSpec": [
    when(
      is("dnsPolicy", "None"),
      having("dnsConfig", has("nameservers:list")),
      "dnsPolicy None needs dnsConfig.nameservers",
    ),
    // The old field counts only where the new one is empty.
    when(lacks("serviceAccountName:text"), within("serviceAccount", orEmpty(DNS_SUBDOMAIN))),
    when(
      has("hostnameOverride"),
      {
        properties: {
          ...defaultsTo("hostNetwork", false).properties,
          ...defaultsTo("setHostnameAsFQDN", false).properties,
        },
      },
      "hostnameOverride cannot go with hostNetwork or setHostnameAsFQDN",
    ),
    atMostOne("schedulingGroup", "evictionResponders:list"),
  ],
  "core.PodSpec.containers": lasting(NEEDED),
  "core.PodSpec.{containers,initContainers,volumes}": lasting(unique("name")),
  "core.PodSpec.{resourceClaims,schedulingGates,evictionResponders}": unique("name"),
  // An exported Pod has them.
  "core.PodSpec.ephemeralContainers": UNVALIDATED,
  "core.PodTemplateSpec.spec.ephemeralContainers": { maxItems: 0, items: undefined },
  "core.PodSpec.activeDeadlineSeconds": between(1, 2 ** 31 - 1),
  "core.PodSpec.{serviceAccountName,nodeName,priorityClassName}": orEmpty(DNS_SUBDOMAIN),
  "core.PodSpec.runtimeClassName": DNS_SUBDOMAIN,
  "core.PodSpec.{hostname,subdomain}": orEmpty(DNS_LABEL),
  "core.PodSpec.hostnameOverride": { ...DNS_SUBDOMAIN, maxLength: 64 },

  "core.PodReadinessGate.conditionType": LABEL_REFERENCE,
  "core.PodSchedulingGate.name": LABEL_REFERENCE,
  "core.PodResourceClaim": exactlyOne("resourceClaimName", "resourceClaimTemplateName").map((rule) => since(31, rule)),
  "core.ClaimSource": exactlyOne("resourceClaimName", "resourceClaimTemplateName"),
  "core.PodResourceClaim.name": DNS_LABEL,
  "core.PodResourceClaim.{resourceClaimName,resourceClaimTemplateName}": DNS_SUBDOMAIN,
  "core.PodSchedulingGroup.podGroupName": needed(DNS_SUBDOMAIN),
  "core.PodSpec.evictionResponders": { maxItems: 10 },
  "core.EvictionResponder.name": PREFIXED_NAME,
  "core.EvictionResponder.priority": between(0, 100_000),

  "core.HostAlias.ip": needed(IP),
  "core.HostAlias.hostnames[]": DNS_SUBDOMAIN,
  "core.PodDNSConfig.nameservers": { maxItems: 3 },
  "core.PodDNSConfig.nameservers[]": IP,
  "core.PodDNSConfig.searches": { maxItems: 32 },
  "core.PodDNSConfig.searches[]": [
    SEARCH_DOMAIN,
    { ...grammar("a DNS subdomain, which may end in a dot", `${SUBDOMAIN}\\.?`), witness: "_a.b" },
  ],
  "core.PodDNSConfigOption.name": NEEDED,

  "core.Binding.target.kind": oneOf("Node", ""),
  "core.Binding.target.name": NEEDED,
};
