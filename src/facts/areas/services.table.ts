import type { Schema } from "../../schema/types.js";
import { alone, atLeastOne, defaultsTo, has, having, is, lacks, union, unlike, when, within } from "../conditions.js";
import {
  CIDR,
  DNS_LABEL,
  DNS_SUBDOMAIN,
  grammar,
  IP,
  IPV4_ADDRESS,
  LABEL,
  LABEL_VALUE,
  orEmpty,
  PORT_NAME,
  QUALIFIED_NAME,
  SUBDOMAIN,
} from "../grammars.js";
import { between, lasting, NEEDED, OPTIONAL_PORT, oneOf, PORT, type Rule, type Table, unique } from "../rule.js";
import { labelsAt } from "./metadata.table.js";

const SEVERAL_PORTS_ARE_NAMED = when(
  { required: ["ports"], properties: { ports: { minItems: 2 } } },
  within("ports", { items: has("name:text") }),
  "each port needs a name when there are several",
);
const CLUSTER_IP = { title: "an IP address or None", pattern: `^(None)?$|${IP.pattern}` };
/** The server trims each range. */
const PADDED_CIDR = { ...CIDR, pattern: CIDR.pattern?.replace("(^", "(^[^!-~]*").replace("$)", "[^!-~]*$)") };
const ROUTABLE = unlike(
  "^(0\\.0\\.0\\.0|::1?)$|^(127\\.|169\\.254\\.|224\\.0\\.0\\.|[Ff][Ee][89ABab][0-9A-Fa-f]:|[Ff][Ff]02:)",
  "must not be an unspecified, loopback or link-local address",
);

const eachAddress = (schema: Schema): Schema => within("endpoints", { items: within("addresses", { items: schema }) });
const addressesOf = (type: string, address: Schema): Rule => when(is("addressType", type), eachAddress(address));

export const SERVICES: Table = {
  "core.Service": when(
    having("metadata.annotations", { required: ["service.beta.kubernetes.io/load-balancer-source-ranges"] }),
    within("spec", is("type", "LoadBalancer")),
    "the annotation load-balancer-source-ranges needs type LoadBalancer",
  ),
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
    when(
      is("type", "ExternalName"),
      lacks("clusterIP:text", "clusterIPs:list", "ipFamilies:list", "ipFamilyPolicy"),
      "a Service of type ExternalName takes no cluster IP and no IP family",
    ),
    when(has("clusterIPs:list"), has("clusterIP:text"), "clusterIPs needs clusterIP"),
    when(
      is("ipFamilyPolicy", "SingleStack"),
      { properties: { ipFamilies: { maxItems: 1 }, clusterIPs: { maxItems: 1 } } },
      "ipFamilyPolicy SingleStack allows only one",
    ),
    when(
      { anyOf: [is("type", "ExternalName"), { allOf: [defaultsTo("type", "ClusterIP"), lacks("externalIPs:list")] }] },
      lacks("externalTrafficPolicy:text"),
      "externalTrafficPolicy needs type NodePort or LoadBalancer, or externalIPs",
    ),
    when(
      { not: { allOf: [is("type", "LoadBalancer"), is("externalTrafficPolicy", "Local")] } },
      defaultsTo("healthCheckNodePort", 0),
      "healthCheckNodePort needs type LoadBalancer and externalTrafficPolicy Local",
    ),
  ],
  "core.ServiceSpec.ports": unique("name"),
  "core.ServiceSpec.clusterIP": CLUSTER_IP,
  "core.ServiceSpec.clusterIPs": alone("None"),
  "core.ServiceSpec.clusterIPs[]": CLUSTER_IP,
  "core.ServiceSpec.{clusterIPs,ipFamilies}": [{ maxItems: 2 }, unique()],
  "core.ServiceSpec.trafficDistribution": [
    oneOf("PreferClose", "PreferSameZone", "PreferSameNode"),
    oneOf("PreferClose"),
  ],
  "core.ServiceSpec.externalIPs[]": [IP, ROUTABLE],
  "core.ServiceSpec.loadBalancerClass": QUALIFIED_NAME,
  "core.ServiceSpec.loadBalancerSourceRanges[]": PADDED_CIDR,
  "core.ServiceSpec.healthCheckNodePort": OPTIONAL_PORT,
  ...labelsAt("core.ServiceSpec.selector", lasting),
  "core.{Service,Endpoint}Port.name": lasting(orEmpty(DNS_LABEL)),
  "core.{Service,Endpoint}Port.port": lasting(PORT),
  "{core.ServicePort,core.EndpointPort,discovery.EndpointPort}.appProtocol": QUALIFIED_NAME,
  "core.ServicePort.targetPort": lasting({ ...OPTIONAL_PORT, ...orEmpty(PORT_NAME) }),
  // nodePort has no range: only its allocation checks one, and a dry run skips that. See later.checks.ts.

  "core.EndpointSubset": [atLeastOne("addresses:list", "notReadyAddresses:list"), SEVERAL_PORTS_ARE_NAMED],
  "core.EndpointAddress.ip": [IP, ROUTABLE],
  "core.EndpointAddress.hostname": orEmpty(DNS_LABEL),

  "discovery.EndpointSlice": [
    addressesOf("IPv4", grammar("an IPv4 address", `([0:]*:[Ff]{4}:[0-9A-Fa-f:.]+|${IPV4_ADDRESS})`)),
    addressesOf("IPv6", grammar("an IPv6 address", "[0-9A-Fa-f]*:[0-9A-Fa-f:.]+")),
    addressesOf("FQDN", grammar("a lower-case domain name with a dot", `${LABEL}\\.${SUBDOMAIN}\\.?`, 254)),
    {
      ...when(is("addressType", "IPv4", "IPv6"), eachAddress(ROUTABLE)),
      witness: { endpoints: [{ addresses: ["127.0.0.1"] }] },
    },
  ],
  "discovery.EndpointSlice.endpoints": { maxItems: 1000 },
  "discovery.Endpoint.addresses": { maxItems: 100 },
  "discovery.EndpointHints.{forZones,forNodes}": [{ maxItems: 8 }, unique("name")],
  "discovery.ForZone.name": LABEL_VALUE,
  "discovery.ForNode.name": DNS_SUBDOMAIN,
  "discovery.EndpointSlice.ports": unique("name"),
  "discovery.EndpointPort.name": orEmpty(DNS_LABEL),
  "discovery.Endpoint.hostname": DNS_LABEL,
  "{core.EndpointAddress,discovery.Endpoint}.nodeName": DNS_SUBDOMAIN,
};
