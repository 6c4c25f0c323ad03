import { type Check, type Checks, repeats } from "../check.js";
import type { Field } from "../field.js";
import {
  familyOf,
  parseAddress,
  reportBadAddress,
  reportBadRange,
  reportIrregular,
  reportSameFamily,
} from "../values/addresses.js";
import { protocolOf } from "../values/pod-spec.js";

const SOURCE_RANGES = "service.beta.kubernetes.io/load-balancer-source-ranges";
const TOPOLOGY_HINTS = "service.kubernetes.io/topology-aware-hints";
const HEADLESS = { type: null, clusterIP: "None" };
const EXTERNAL_NAME = { type: "ExternalName", externalName: "example.com" };

const typeOf = (spec: Field): string => spec.get("type").text || "ClusterIP";
const isHeadless = (spec: Field): boolean => spec.get("clusterIP").text === "None";

/** The server fills `clusterIPs` from `clusterIP`. */
function clusterIpsOf(spec: Field): Field[] {
  const { items } = spec.get("clusterIPs");
  return items.length > 0 ? items : [spec.get("clusterIP")];
}

/** A warning of a field that the server ignores in some Services. */
function ignored(name: string, where: string, applies: (spec: Field) => boolean, witness: object): Check {
  return {
    summary: `${name} is ignored ${where}.`,
    at: "core.ServiceSpec",
    warning: "suspect-value",
    witness,
    run(spec, report) {
      const field = spec.get(name);
      const isGiven = field.items.length > 0 || !["", "None"].includes(field.text);
      if (isGiven && applies(spec)) report(field, `is ignored ${where}`);
    },
  };
}

const isExternalName = (spec: Field): boolean => typeOf(spec) === "ExternalName";
const IN_HEADLESS = "in a headless Service";

export const SERVICES: Checks = {
  "service-ports": {
    summary: "No two ports have the same number and protocol.",
    at: "core.ServiceSpec.ports",
    witness: [
      { name: "a", port: 80 },
      { name: "b", port: 80, protocol: "TCP" },
    ],
    run(ports, report) {
      const identityOf = (port: Field): string => `${port.get("port").number}/${protocolOf(port)}`;
      for (const [repeat, first] of repeats(ports.items, identityOf)) {
        report(repeat.get("port"), `${identityOf(repeat)} is already used`, first.get("port"));
      }
    },
  },
  "node-ports": {
    summary: "A node port serves only one port number.",
    at: "core.ServiceSpec",
    witness: { type: "NodePort", ports: [80, 81].map((port) => ({ name: `p${port}`, port, nodePort: 30080 })) },
    run(spec, report) {
      const nodePorts = [...spec.get("ports").each("nodePort"), spec.get("healthCheckNodePort")];
      for (const [repeat, first] of repeats(nodePorts, ({ number }) => number || undefined)) {
        // One port number may have the same node port for each of its protocols.
        if (repeat.sibling("port").number === first.sibling("port").number) continue;
        report(repeat, `the node port ${repeat.number} is already used`, first);
      }
    },
  },
  "cluster-ips-start-with-cluster-ip": {
    summary: "The first of clusterIPs is clusterIP.",
    at: "core.ServiceSpec",
    witness: { clusterIP: "10.96.7.7", clusterIPs: ["10.96.7.8"] },
    run(spec, report) {
      const [single, [first]] = [spec.get("clusterIP"), spec.get("clusterIPs").items];
      if (!first || first.text === single.text) return;
      report(
        first,
        `is ${first.quoted}, but must equal clusterIP, which is ${single.text ? single.quoted : "missing"}`,
        single,
      );
    },
  },
  "cluster-ips": {
    summary: "clusterIPs holds one address of each family in the order of ipFamilies.",
    at: "core.ServiceSpec",
    witness: { clusterIP: "10.96.7.7", clusterIPs: ["10.96.7.7", "10.96.7.8"], ipFamilyPolicy: "PreferDualStack" },
    run(spec, report) {
      const addresses = clusterIpsOf(spec);
      reportSameFamily(addresses, report);
      for (const [position, field] of addresses.entries()) {
        if (position === 0 && ["", "None"].includes(field.text)) continue;
        reportBadAddress(field, report);
        const [address, family] = [parseAddress(field.text), spec.get("ipFamilies").items[position]];
        if (address && family?.text && family.text !== familyOf(address))
          report(field, `${field.quoted} is ${familyOf(address)}, but its family is given as ${family.text}`, family);
      }
    },
  },
  "source-ranges": {
    summary: "Each source range is a CIDR.",
    at: "core.ServiceSpec",
    witness: { type: "LoadBalancer", loadBalancerSourceRanges: ["10.0.0.0/33"] },
    run(spec, report) {
      for (const range of spec.get("loadBalancerSourceRanges").items) reportBadRange(range, report, range.text.trim());
    },
  },
  "source-ranges-annotation": {
    summary: "The annotation for source ranges lists CIDRs.",
    at: "core.Service",
    witness: { metadata: { annotations: { [SOURCE_RANGES]: "10.0.0.1" } }, spec: { type: "LoadBalancer" } },
    run(service, report) {
      const [annotation, spec] = [service.get("metadata", "annotations", SOURCE_RANGES), service.get("spec")];
      if (annotation.text.trim() === "" || spec.get("loadBalancerSourceRanges").items.length > 0) return;
      for (const range of annotation.text.split(",")) reportBadRange(annotation, report, range.trim());
    },
  },

  "topology-hints-annotation": {
    summary: `The annotation ${TOPOLOGY_HINTS} is deprecated.`,
    at: "core.Service",
    warning: "deprecated-field",
    witness: { metadata: { annotations: { [TOPOLOGY_HINTS]: "auto" } } },
    run(service, report) {
      const annotation = service.get("metadata", "annotations", TOPOLOGY_HINTS);
      if (annotation.isPresent) report(annotation, "is deprecated: use service.kubernetes.io/topology-mode");
    },
  },
  "external-ips": {
    summary: "externalIPs is deprecated.",
    at: "core.ServiceSpec",
    since: 36,
    warning: "deprecated-field",
    witness: {
      type: "LoadBalancer",
      clusterIP: null,
      ports: [{ port: 80 }],
      externalName: null,
      externalIPs: ["192.0.2.1"],
    },
    run(spec, report) {
      const addresses = spec.get("externalIPs");
      if (addresses.items.length === 0 || isHeadless(spec) || isExternalName(spec)) return;
      report(addresses, "is deprecated, and some clusters no longer act on it");
    },
  },
  "prefer-close": {
    summary: "PreferClose is deprecated.",
    at: "core.ServiceSpec.trafficDistribution",
    since: 34,
    warning: "deprecated-field",
    witness: "PreferClose",
    run(distribution, report) {
      if (distribution.text === "PreferClose") report(distribution, "PreferClose is deprecated: use PreferSameZone");
    },
  },
  "irregular-service-addresses": {
    summary: "Addresses and ranges should be in their canonical form.",
    at: "core.ServiceSpec",
    warning: "suspect-value",
    witness: { externalIPs: ["2001:DB8::1"] },
    run(spec, report) {
      const listed = ["externalIPs", "loadBalancerSourceRanges"].flatMap((list) => spec.get(list).items);
      const given = [...clusterIpsOf(spec), spec.get("loadBalancerIP"), ...listed].filter(({ text }) => text);
      for (const field of given) reportIrregular(field, report);
    },
  },
  "ignored-external-name": ignored("externalName", "unless the type is ExternalName", (spec) => !isExternalName(spec), {
    externalName: "example.com",
  }),
  "ignored-external-ips": ignored("externalIPs", "if the type is ExternalName", isExternalName, {
    ...EXTERNAL_NAME,
    externalIPs: ["192.0.2.1"],
  }),
  "headless-external-ips": ignored("externalIPs", IN_HEADLESS, isHeadless, { ...HEADLESS, externalIPs: ["192.0.2.1"] }),
  "headless-load-balancer-ip": ignored("loadBalancerIP", IN_HEADLESS, isHeadless, {
    ...HEADLESS,
    loadBalancerIP: "192.0.2.1",
  }),
  "headless-session-affinity": ignored("sessionAffinity", IN_HEADLESS, isHeadless, {
    ...HEADLESS,
    sessionAffinity: "ClientIP",
  }),
};
