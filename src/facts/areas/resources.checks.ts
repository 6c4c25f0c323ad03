import { parseQuantity, UNIT } from "../../api/quantity.js";
import { type Checks, repeats, reportUnknown, textsOf } from "../check.js";
import type { Field } from "../field.js";
import {
  amountOf,
  differ,
  exceeds,
  HUGE_PAGES,
  mayBeOvercommitted,
  reportFractionalBytes,
  shown,
} from "../values/amounts.js";
import { containersOf, isInPod, withContainer } from "../values/pod-spec.js";

const GPU = "example.com/gpu";

const amountsIn = (resources: Field): Field[] => [
  ...resources.get("requests").members,
  ...resources.get("limits").members,
];

/** In a Pod, a container's request defaults to its limit. */
function requestOf(container: Field, name: string): bigint {
  const request = container.get("resources", "requests", name);
  const isDefaulted = !request.isPresent && isInPod(container);
  return amountOf(isDefaulted ? container.get("resources", "limits", name) : request) ?? 0n;
}

/** The most that a pod's containers request at one time. Sidecars keep running; other init containers take turns. */
function totalRequest(spec: Field, name: string): bigint {
  let [running, peak] = [0n, 0n];
  for (const container of containersOf(spec)) {
    const together = running + requestOf(container, name);
    const keepsRunning = container.parent?.key === "containers" || container.get("restartPolicy").text === "Always";
    if (keepsRunning) running = together;
    if (together > peak) peak = together;
  }
  return peak;
}

export const RESOURCES: Checks = {
  "request-within-limit": {
    summary: "A request is at most its limit.",
    at: "core.{Container,PodSpec}.resources",
    lasting: true,
    witness: { requests: { cpu: "20" }, limits: { cpu: "10" } },
    run(resources, report) {
      for (const request of resources.get("requests").members) {
        const limit = resources.get("limits", request.name);
        if (!exceeds(request, limit) || !mayBeOvercommitted(request.name)) continue;
        report(request, `is ${shown(request)}, which is above the limit of ${shown(limit)}`, limit);
      }
    },
  },
  "request-equals-limit": {
    summary: "A request for huge pages or an extended resource has an equal limit.",
    at: "core.Container.resources",
    witness: { requests: { [GPU]: 1 }, limits: { [GPU]: 2 } },
    run(resources, report) {
      for (const request of resources.get("requests").members.filter(({ name }) => !mayBeOvercommitted(name))) {
        const limit = resources.get("limits", request.name);
        if (limit.isPresent && !differ(request, limit)) continue;
        const found = limit.isPresent ? `which is ${shown(limit)}` : "which is missing";
        report(request, `is ${shown(request)}, but this resource's request must equal its limit, ${found}`, limit);
      }
    },
  },
  "whole-huge-pages": {
    summary: "Huge pages come in whole pages.",
    at: "core.Container.resources",
    witness: { limits: { memory: "1Gi", "hugepages-2Mi": "3Mi" } },
    run(resources, report) {
      for (const amount of amountsIn(resources).filter(({ name }) => name.startsWith(HUGE_PAGES))) {
        const size = amount.name.slice(HUGE_PAGES.length);
        const pageBytes = (parseQuantity(size) ?? 0n) / UNIT;
        const bytes = ((amountOf(amount) ?? 0n) + UNIT - 1n) / UNIT;
        if (pageBytes > 0n && bytes % pageBytes === 0n) continue;
        report(amount, `is ${shown(amount)}, but must be a whole number of pages of ${size}`);
      }
    },
  },
  "claim-of-pod": {
    summary: "A container's claims are among the pod's resourceClaims.",
    at: "core.PodSpec",
    witness: withContainer({ resources: { claims: [{ name: "absent" }] } }),
    run(spec, report) {
      const claims = spec.get("resourceClaims");
      for (const name of containersOf(spec).flatMap((each) => each.get("resources", "claims").each("name"))) {
        reportUnknown(name, { noun: "resource claim", names: textsOf(claims.each("name")), lists: [claims] }, report);
      }
    },
  },
  "claims-differ": {
    summary: "A container uses a claim as a whole, or some of its requests, but not both.",
    at: "core.PodSpec",
    witness: {
      resourceClaims: [{ name: "a", resourceClaimName: "a" }],
      ...withContainer({ resources: { claims: [{ name: "a" }, { name: "a", request: "b" }] } }),
    },
    run(spec, report) {
      if (!spec.get("resourceClaims").isSet) return;
      for (const claims of containersOf(spec).map((each) => each.get("resources", "claims"))) {
        for (const [repeat, first] of repeats(claims.each("name"), ({ text }) => text)) {
          const haveRequests = [repeat, first].every((name) => name.sibling("request").text);
          if (!haveRequests) report(repeat, `the claim ${repeat.quoted} is already used`, first);
        }
      }
    },
  },
  "pod-covers-requests": {
    summary: "The pod's own request covers those of its containers.",
    at: "core.PodSpec",
    witness: { resources: { requests: { cpu: 1 } }, ...withContainer({ resources: { requests: { cpu: 2 } } }) },
    run(spec, report) {
      const requests = spec.get("resources", "requests");
      // A Pod's own request defaults to its containers' total, which must then fit its limit.
      const limits = spec
        .get("resources", "limits")
        .members.filter(({ name }) => isInPod(spec) && !requests.get(name).isPresent);
      for (const bound of [...requests.members, ...limits]) {
        const total = totalRequest(spec, bound.name);
        if (total <= (amountOf(bound) ?? total)) continue;
        const message = `is ${shown(bound)}, which is below the ${Number(total) / Number(UNIT)} that the containers request`;
        report(bound, message, spec.get("containers"), spec.get("initContainers"));
      }
    },
  },
  "pod-covers-limits": {
    summary: "No container's limit is above the pod's.",
    at: "core.PodSpec",
    witness: {
      resources: { requests: { cpu: 1 }, limits: { cpu: 1 } },
      ...withContainer({ resources: { requests: { cpu: 1 }, limits: { cpu: 2 } } }),
    },
    run(spec, report) {
      for (const shared of spec.get("resources", "limits").members) {
        for (const own of spec.get("containers").each("resources", "limits", shared.name)) {
          if (exceeds(own, shared))
            report(own, `is ${shown(own)}, which is above the pod's limit of ${shown(shared)}`, shared);
        }
      }
    },
  },
  "fractional-memory": {
    summary: "Memory and storage should be whole numbers of bytes.",
    at: "core.Container.resources",
    warning: "suspect-value",
    witness: { requests: { memory: "100m" } },
    run(resources, report) {
      const inBytes = amountsIn(resources).filter(({ name }) => name === "memory" || name === "ephemeral-storage");
      reportFractionalBytes(inBytes, report);
    },
  },
};
