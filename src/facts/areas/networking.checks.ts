import { type Checks, type Report, repeats } from "../check.js";
import type { Field } from "../field.js";
import {
  canonicalForm,
  contains,
  parseRange,
  reportAmbiguous,
  reportBadAddress,
  reportBadRange,
  reportIrregular,
  reportSameFamily,
} from "../values/addresses.js";

const CLASS_ANNOTATION = "kubernetes.io/ingress.class";
const classAnnotationOf = (ingress: Field): Field => ingress.get("metadata", "annotations", CLASS_ANNOTATION);
const withClasses = (annotation: string, ingressClassName: string | null): object => ({
  metadata: { annotations: { [CLASS_ANNOTATION]: annotation } },
  spec: { ingressClassName },
});

const MOST_SEARCH_CHARACTERS = 2048;

/** A gate refuses ambiguous addresses from 1.33, but is off by default before this. Until then they get a warning. */
const STRICT_ADDRESSES_SINCE = 36;

const ipAddressesOf = (slice: Field): Field[] =>
  slice.get("addressType").text === "FQDN" ? [] : slice.get("endpoints").itemsOfEach("addresses");

function reportNotCanonical(field: Field, report: Report): void {
  const canonical = canonicalForm(field.text);
  if (canonical && canonical !== field.text) report(field, `${field.quoted} must be written "${canonical}"`);
}

export const NETWORKING: Checks = {
  "ip-address": {
    summary: "The text is an IP address.",
    at: "core.{ServiceSpec.externalIPs[],EndpointAddress.ip,HostAlias.ip,PodDNSConfig.nameservers[]}",
    witness: "1:2:3",
    run: reportBadAddress,
  },
  "address-range": {
    summary: "The text is a CIDR.",
    at: "networking.{IPBlock.cidr,IPBlock.except[],ServiceCIDRSpec.cidrs[]}",
    witness: "10.0.0.0/33",
    run: (range, report) => reportBadRange(range, report),
  },
  "unambiguous-address": {
    summary: "The address has no leading zeros, and is not IPv4 mapped into IPv6.",
    at: "core.{ServiceSpec.externalIPs[],EndpointAddress.ip,HostAlias.ip,PodDNSConfig.nameservers[]}",
    since: STRICT_ADDRESSES_SINCE,
    witness: "010.0.0.1",
    run: reportAmbiguous,
  },
  "unambiguous-range": {
    summary: "The range has no leading zeros and no bits beyond its prefix, and is not IPv4 mapped into IPv6.",
    at: "{networking.IPBlock.cidr,networking.IPBlock.except[],core.ServiceSpec.loadBalancerSourceRanges[],core.NodeSpec.podCIDR}",
    since: STRICT_ADDRESSES_SINCE,
    witness: "10.9.0.1/15",
    run: reportAmbiguous,
  },
  "except-within-cidr": {
    summary: "Each exception is a smaller range within cidr.",
    at: "networking.IPBlock",
    witness: { cidr: "10.0.0.0/8", except: ["192.168.0.0/16"] },
    run(block, report) {
      const cidr = block.get("cidr");
      for (const exception of block.get("except").items) {
        const [outer, inner] = [parseRange(cidr.text), parseRange(exception.text)];
        if (!outer || !inner || (contains(outer, inner.address) && inner.length > outer.length)) continue;
        report(exception, `${exception.quoted} must be a smaller range within ${cidr.quoted}`, cidr);
      }
    },
  },
  "port-range-in-order": {
    summary: "endPort is not below port.",
    at: "networking.NetworkPolicyPort",
    witness: { port: 100, endPort: 90 },
    run(range, report) {
      const [start, end] = [range.get("port"), range.get("endPort")];
      if (start.number === undefined || end.number === undefined || start.number <= end.number) return;
      report(end, `is ${end.number}, which is below the first port, ${start.number}`, start);
    },
  },
  "service-cidrs": {
    summary: "The ranges are in their canonical form, and of different families.",
    at: "networking.ServiceCIDRSpec.cidrs",
    witness: ["10.97.0.0/16", "10.98.0.0/16"],
    run({ items }, report) {
      reportSameFamily(items, report);
      for (const range of items) reportNotCanonical(range, report);
    },
  },
  "canonical-address-name": {
    summary: "The name is an IP address in its canonical form.",
    at: "networking.IPAddress.metadata.name",
    witness: "2001:db8:0:0::1",
    run: reportNotCanonical,
  },
  "pod-cidrs": {
    summary: "A node's pod ranges are CIDRs of different families.",
    at: "core.NodeSpec",
    witness: { podCIDR: null, podCIDRs: ["10.1.0.0/24", "10.2.0.0/24"] },
    run(spec, report) {
      const [single, { items }] = [spec.get("podCIDR"), spec.get("podCIDRs")];
      // A podCIDR that differs takes the list's place.
      const ranges = single.text && single.text !== items[0]?.text ? [single] : items;
      for (const range of ranges) reportBadRange(range, report);
      reportSameFamily(ranges, report);
    },
  },
  "search-list-length": {
    summary: `The search domains have at most ${MOST_SEARCH_CHARACTERS} characters in all.`,
    at: "core.PodDNSConfig.searches",
    witness: Array.from({ length: 20 }, (_, position) => `${"a.".repeat(60)}d${position}`),
    run(searches, report) {
      const { length } = searches.items.map(({ text }) => text).join(" ");
      if (length <= MOST_SEARCH_CHARACTERS) return;
      report(
        searches,
        `has ${length} characters, with a space between domains, but may have ${MOST_SEARCH_CHARACTERS}`,
      );
    },
  },

  "ingress-classes-agree": {
    summary: `The annotation ${CLASS_ANNOTATION} equals ingressClassName, if both are given.`,
    at: "networking.Ingress",
    witness: withClasses("a", "b"),
    run(ingress, report) {
      const [annotation, name] = [classAnnotationOf(ingress), ingress.get("spec", "ingressClassName")];
      if (!annotation.isPresent || !name.isSet || annotation.text === name.text) return;
      report(annotation, `is ${annotation.quoted}, but must equal the class name ${name.quoted}`, name);
    },
  },

  "slice-addresses": {
    summary: "Unless the type is FQDN, each address is an IP address.",
    at: "discovery.EndpointSlice",
    witness: { addressType: "IPv6", endpoints: [{ addresses: ["1:2:3"] }] },
    run(slice, report) {
      for (const address of ipAddressesOf(slice)) reportBadAddress(address, report);
    },
  },
  "canonical-slice-addresses": {
    summary: "Each IP address is in its canonical form.",
    at: "discovery.EndpointSlice",
    since: STRICT_ADDRESSES_SINCE,
    witness: { addressType: "IPv6", endpoints: [{ addresses: ["2001:DB8::1"] }] },
    run(slice, report) {
      for (const address of ipAddressesOf(slice)) reportNotCanonical(address, report);
    },
  },
  "slice-port-names": {
    summary: "No two ports have the same name, and only one has none.",
    at: "discovery.EndpointSlice.ports",
    witness: [{ port: 80 }, { port: 81 }],
    run(ports, report) {
      for (const [repeat, first] of repeats(ports.each("name"), ({ text }) => text)) {
        report(
          repeat,
          repeat.text ? `${repeat.quoted} is already used` : "is required, as another port has no name",
          first,
        );
      }
    },
  },

  "ingress-class-annotation": {
    summary: `The annotation ${CLASS_ANNOTATION} is deprecated.`,
    at: "networking.Ingress",
    warning: "deprecated-field",
    witness: withClasses("a", null),
    run(ingress, report) {
      const annotation = classAnnotationOf(ingress);
      if (!annotation.isPresent || ingress.get("spec", "ingressClassName").isSet) return;
      report(annotation, "is deprecated: use spec.ingressClassName");
    },
  },
  "fqdn-endpoints": {
    summary: "The address type FQDN is deprecated.",
    at: "discovery.EndpointSlice",
    warning: "deprecated-field",
    witness: { addressType: "FQDN", endpoints: [{ addresses: ["example.com"] }] },
    run(slice, report) {
      const type = slice.get("addressType");
      if (type.text === "FQDN") report(type, "FQDN is deprecated");
    },
  },
  "irregular-address": {
    summary: "The address should be in its canonical form.",
    at: "core.{EndpointAddress.ip,HostAlias.ip,PodDNSConfig.nameservers[]}",
    warning: "suspect-value",
    witness: "2001:DB8::1",
    run: reportIrregular,
  },
  "irregular-block": {
    summary: "Each range should be in its canonical form.",
    at: "networking.IPBlock",
    warning: "suspect-value",
    witness: { cidr: "2001:DB8::/32", except: null },
    run(block, report) {
      for (const range of [block.get("cidr"), ...block.get("except").items]) reportIrregular(range, report);
    },
  },
};
