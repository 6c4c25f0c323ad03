import { atLeastOne, defaultsTo, exactlyOne, has, is, lacks, union, when, within } from "../conditions.js";
import {
  ABSOLUTE_PATH,
  CIDR,
  DNS_LABEL,
  DNS_SUBDOMAIN,
  grammar,
  IP,
  orEmpty,
  PORT_NAME,
  QUALIFIED_NAME,
  SUBDOMAIN,
  WILDCARD_HOST,
} from "../grammars.js";
import {
  between,
  lasting,
  NEEDED,
  needed,
  OPTIONAL_PORT,
  oneOf,
  PORT,
  since,
  type Table,
  unique,
  until,
} from "../rule.js";
import { PORT_OR_NAME } from "./containers.js";
import { labelsAt } from "./metadata.js";

const SEVERAL_PORTS_ARE_NAMED = when(
  { required: ["ports"], properties: { ports: { minItems: 2 } } },
  within("ports", { items: has("name:text") }),
  "each port needs a name when there are several",
);
const CLUSTER_IP = { title: "an IP address or None", pattern: `^(None)?$|${IP.pattern}` };

export const NETWORKING: Table = {
  "core.Service.spec": NEEDED,
  "core.ServiceSpec": [
    when(
      { not: { anyOf: [is("type", "ExternalName"), is("clusterIP", "None")] } },
      has("ports:list"),
      "needs ports, unless it is headless or of type ExternalName",
    ),
    SEVERAL_PORTS_ARE_NAMED,
    ...union("type", { ExternalName: "externalName:text" }),
    when(
      is("type", "ExternalName"),
      within("externalName", grammar("a lower-case host name", `${SUBDOMAIN}\\.?`, 254)),
    ),
    when(
      is("type", "NodePort", "LoadBalancer"),
      { not: is("clusterIP", "None") },
      "a NodePort or LoadBalancer Service cannot be headless",
    ),
    when(
      defaultsTo("type", "ClusterIP"),
      within("ports", { items: defaultsTo("nodePort", 0) }),
      "nodePort needs type NodePort or LoadBalancer",
    ),
    when(
      defaultsTo("type", "ClusterIP", "NodePort", "ExternalName"),
      lacks("loadBalancerSourceRanges:list", "loadBalancerClass", "allocateLoadBalancerNodePorts"),
      "only a Service of type LoadBalancer may have the settings of one",
    ),
    when(is("sessionAffinity", "ClientIP"), within("sessionAffinityConfig.clientIP.timeoutSeconds", between(1, 86400))),
  ],
  "core.ServiceSpec.ports": unique("name"),
  "core.ServiceSpec.clusterIP": CLUSTER_IP,
  "core.ServiceSpec.trafficDistribution": [
    until(32, since(30, oneOf("PreferClose"))),
    since(33, oneOf("PreferClose", "PreferSameZone", "PreferSameNode")),
  ],
  "core.ServiceSpec.externalIPs[]": IP,
  "core.ServiceSpec.healthCheckNodePort": OPTIONAL_PORT,
  ...labelsAt("core.ServiceSpec.selector", lasting),
  "core.{Service,Endpoint}Port.name": lasting(orEmpty(DNS_LABEL)),
  "core.{Service,Endpoint}Port.port": lasting(PORT),
  "{core.ServicePort,core.EndpointPort,discovery.EndpointPort}.appProtocol": QUALIFIED_NAME,
  "core.ServicePort.targetPort": lasting({ ...OPTIONAL_PORT, ...orEmpty(PORT_NAME) }),
  // nodePort has no range: only its allocation checks one, and a dry run skips that.

  "core.EndpointSubset": [atLeastOne("addresses:list", "notReadyAddresses:list"), SEVERAL_PORTS_ARE_NAMED],
  "core.EndpointAddress.ip": IP,
  "core.EndpointAddress.hostname": orEmpty(DNS_LABEL),
  "discovery.EndpointSlice.ports": unique("name"),
  "discovery.EndpointPort.name": orEmpty(DNS_LABEL),
  "discovery.Endpoint.hostname": DNS_LABEL,
  "{core.EndpointAddress,discovery.Endpoint}.nodeName": DNS_SUBDOMAIN,

  "networking.Ingress.spec": NEEDED,
  "networking.IngressSpec": atLeastOne("rules:list", "defaultBackend"),
  "networking.IngressSpec.ingressClassName": DNS_SUBDOMAIN,
  "networking.IngressRule.host": orEmpty(WILDCARD_HOST),
  "networking.IngressTLS.hosts[]": WILDCARD_HOST,
  "networking.IngressTLS.secretName": orEmpty(DNS_SUBDOMAIN),
  "networking.HTTPIngressPath": when(
    is("pathType", "Exact", "Prefix"),
    has("path:text"),
    "pathType Exact or Prefix needs a path",
  ),
  "networking.HTTPIngressPath.path": orEmpty(ABSOLUTE_PATH),
  "networking.IngressBackend": exactlyOne("service", "resource"),
  "networking.IngressBackend.resource.{kind,name}": NEEDED,
  "networking.IngressServiceBackend.name": DNS_LABEL,
  "networking.IngressServiceBackend.port": NEEDED,
  "networking.ServiceBackendPort": [
    when(
      lacks("name:text"),
      { required: ["number"], properties: { number: { type: "integer", minimum: 1 } } },
      "needs a number from 1, or a name",
    ),
    when(has("name:text"), defaultsTo("number", 0), "may have only one of name or number"),
  ],
  "networking.ServiceBackendPort.number": lasting(OPTIONAL_PORT),
  "networking.ServiceBackendPort.name": orEmpty(PORT_NAME),
  "networking.IngressClass.spec": NEEDED,
  "networking.IngressClassSpec.controller": needed(
    grammar("a path below a domain, such as example.com/ingress", `${SUBDOMAIN}/[\\s\\S]+`, 250),
  ),
  "networking.IngressClassParametersReference.scope": oneOf("Cluster", "Namespace"),

  "networking.NetworkPolicySpec.policyTypes": { maxItems: 2 },
  "networking.NetworkPolicyPeer": [
    atLeastOne("podSelector", "namespaceSelector", "ipBlock"),
    when(has("ipBlock"), lacks("podSelector", "namespaceSelector"), "ipBlock cannot go with a selector"),
  ],
  "networking.NetworkPolicyPort": when(
    has("endPort"),
    { required: ["port"], properties: { port: { type: "integer" } } },
    "endPort needs a port number",
  ),
  "networking.NetworkPolicyPort.port": PORT_OR_NAME,
  "networking.NetworkPolicyPort.endPort": PORT,
  "networking.IPBlock.{cidr,except[]}": CIDR,

  "networking.{ServiceCIDR,IPAddress}.spec": NEEDED,
  "networking.ServiceCIDRSpec.cidrs": needed({ ...unique(), maxItems: 2 }),
  "networking.ServiceCIDRSpec.cidrs[]": CIDR,
};
