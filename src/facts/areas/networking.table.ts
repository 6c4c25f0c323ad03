import {
  atLeastOne,
  defaultsTo,
  exactlyOne,
  has,
  is,
  lacks,
  onlyWith,
  union,
  unlike,
  when,
  within,
} from "../conditions.js";
import {
  ABSOLUTE_PATH,
  CIDR,
  DNS_LABEL,
  DNS_SUBDOMAIN,
  DOMAIN_PATH,
  IPV4_ADDRESS,
  LETTER_FIRST_LABEL,
  orEmpty,
  PATH_SEGMENT,
  PORT_NAME,
  WILDCARD_HOST,
} from "../grammars.js";
import { lasting, NEEDED, needed, OPTIONAL_PORT, oneOf, PORT, type Table, unique } from "../rule.js";
import { PORT_OR_NAME } from "./containers.table.js";

export const NETWORKING: Table = {
  "networking.Ingress.spec": NEEDED,
  "networking.IngressSpec": atLeastOne("rules:list", "defaultBackend"),
  "networking.IngressSpec.ingressClassName": DNS_SUBDOMAIN,
  "networking.IngressRule.host": [
    orEmpty(WILDCARD_HOST),
    unlike(`^${IPV4_ADDRESS}$`, "must be a host name, not an IP address"),
  ],
  "networking.IngressTLS.hosts[]": WILDCARD_HOST,
  "networking.IngressTLS.secretName": orEmpty(DNS_SUBDOMAIN),
  "networking.HTTPIngressPath": [
    when(is("pathType", "Exact", "Prefix"), has("path:text"), "pathType Exact or Prefix needs a path"),
    when(
      is("pathType", "Exact", "Prefix"),
      within("path", unlike("//|%2[Ff]|/\\.\\.?(/|$)", "must not have '//', '%2F', or a segment '.' or '..'")),
    ),
  ],
  "networking.HTTPIngressPath.path": orEmpty(ABSOLUTE_PATH),
  "networking.IngressBackend": exactlyOne("service", "resource"),
  "networking.IngressBackend.resource.{kind,name}": NEEDED,
  "networking.{IngressBackend.resource,IngressClassParametersReference}.{kind,name}": PATH_SEGMENT,
  "networking.{IngressBackend.resource,IngressClassParametersReference}.apiGroup": DNS_SUBDOMAIN,
  "networking.IngressServiceBackend.name": [DNS_LABEL, LETTER_FIRST_LABEL],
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
  "networking.IngressClassSpec.controller": needed({ ...DOMAIN_PATH, maxLength: 250 }),
  "networking.IngressClassParametersReference": [
    ...union("scope", { Namespace: "namespace" }),
    ...onlyWith("scope", { Namespace: "namespace" }),
  ],
  "networking.IngressClassParametersReference.namespace": DNS_LABEL,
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
  "networking.IPAddressSpec.parentRef": NEEDED,
  "networking.ParentReference.group": orEmpty(DNS_SUBDOMAIN),
  "networking.ParentReference.{resource,name}": needed(PATH_SEGMENT),
  "networking.ParentReference.namespace": orEmpty(PATH_SEGMENT),
};
