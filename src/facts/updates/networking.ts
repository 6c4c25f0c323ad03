import { valueAt } from "../../base/path.js";
import type { Field } from "../field.js";
import { fixed, type UpdateRules } from "./rule.js";
import { needsAddress, needsHealthPort } from "./services.js";

const SERVICE = "/Service";

/** Whether the Service has a need before the change and after it. Otherwise the value comes or goes with the need. */
const throughout =
  (needs: (spec: Record<string, unknown>) => boolean) =>
  (from: Field, to: Field): boolean =>
    [from, to].every(({ root }) => needs((valueAt(root.value, ["spec"]) ?? {}) as Record<string, unknown>));

const hasAddress = throughout(needsAddress);
const hasHealthPort = throughout(needsHealthPort);
const hasOwnAddress = throughout((spec) => needsAddress(spec) && spec.clusterIP !== "None");

/** Whether two lists differ in an item that both have. A second family may come or go. */
const changesItem = (from: Field, to: Field): boolean =>
  from.items.some((item, position) => to.items[position] && to.items[position].value !== item.value);

const SERVICE_RULES: UpdateRules = {
  "service-pinned-address": {
    summary: "A Service's `clusterIP` can be written down only if it is the address that the Service was given.",
    kind: SERVICE,
    at: ["spec.clusterIP"],
    when: (from, to) => hasOwnAddress(from, to) && !from.isSet,
    verdict: "depends",
    remedy: "use the stored Service's address",
  },
  "service-address": fixed(
    SERVICE,
    "spec.clusterIP",
    { to: "None" },
    { when: hasAddress, at: ["spec.clusterIP", "spec.clusterIPs[]"] },
  ),
  "service-family": {
    summary: "A Service's first IP family must stay that of its address.",
    kind: SERVICE,
    at: ["spec.ipFamilies"],
    when: (from, to) => hasOwnAddress(from, to) && changesItem(from, to),
    verdict: "refused",
    witness: { from: ["IPv4"], to: ["IPv6"] },
  },
  "service-pinned-health-port": {
    summary: "A Service's `healthCheckNodePort` can be written down only if it is the port that the Service was given.",
    kind: SERVICE,
    at: ["spec.healthCheckNodePort"],
    when: (from, to) => hasHealthPort(from, to) && !from.isSet,
    verdict: "depends",
    remedy: "use the stored Service's port",
  },
  "service-health-port": fixed(
    SERVICE,
    "spec.healthCheckNodePort",
    { sample: "public", from: 30085, to: 30086 },
    { when: hasHealthPort },
  ),
  "service-balancer-class": fixed(
    SERVICE,
    "spec.loadBalancerClass",
    { sample: "public", to: "example.com/other" },
    { when: throughout((spec) => spec.type === "LoadBalancer") },
  ),
};

const CIDR = "networking.k8s.io/ServiceCIDR";

export const NETWORKING_RULES: UpdateRules = {
  ...SERVICE_RULES,
  "endpoint-slice-address-type": fixed("discovery.k8s.io/EndpointSlice", "addressType", {
    given: { endpoints: [] },
    to: "IPv6",
  }),
  "ingress-class-controller": fixed("networking.k8s.io/IngressClass", "spec.controller", { to: "example.com/other" }),
  "ip-address-parent": fixed("networking.k8s.io/IPAddress", "spec.parentRef", { to: { name: "other" } }),
  "service-cidr-second-family": {
    summary: "A ServiceCIDR can be given a second range.",
    kind: CIDR,
    at: ["spec.cidrs"],
    when: (from, to) => to.items.length > from.items.length && !changesItem(from, to),
    verdict: "allowed",
    witness: { to: ["10.97.0.0/16", "fd00:97::/112"] },
  },
  "service-cidr-ranges": fixed(CIDR, "spec.cidrs", { to: ["10.98.0.0/16"] }),
  "cluster-cidr-spec": fixed("networking.k8s.io/ClusterCIDR", "spec", { to: { perNodeHostBits: 9 } }),
};
