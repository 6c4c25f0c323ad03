import { UNIT } from "../../api/quantity.js";
import type { Checks } from "../check.js";
import { amountOf, differ, exceeds, mayBeOvercommitted, shown } from "../values/amounts.js";

/** Each must be at most the next. Those that the server fills in are copies of others, so they keep the order. */
const ASCENDING = ["min", "defaultRequest", "default", "max"];

const NO_BOUNDS = { min: null, max: null, default: null, defaultRequest: null };

export const QUOTAS: Checks = {
  "limit-range-in-order": {
    summary: "min, defaultRequest, default and max rise in this order.",
    at: "core.LimitRangeItem",
    witness: { min: { cpu: 2 }, max: { cpu: 1 } },
    run(item, report) {
      const lists = ASCENDING.map((name) => item.get(name));
      for (const name of new Set(lists.flatMap(({ members }) => members.map((member) => member.name)))) {
        const bounds = lists.map((list) => list.get(name)).filter(({ isPresent }) => isPresent);
        for (const [position, lower] of bounds.entries()) {
          const upper = bounds[position + 1];
          if (!upper || !exceeds(lower, upper)) continue;
          report(lower, `is ${shown(lower)}, which is above the ${upper.parent?.name} of ${shown(upper)}`, upper);
        }
      }
    },
  },
  "limit-range-ratio": {
    summary: "A ratio is at most max divided by min.",
    at: "core.LimitRangeItem",
    witness: { ...NO_BOUNDS, min: { cpu: 1 }, max: { cpu: 2 }, maxLimitRequestRatio: { cpu: 3 } },
    run(item, report) {
      for (const field of item.get("maxLimitRequestRatio").members) {
        const [min, max] = [item.get("min", field.name), item.get("max", field.name)];
        const [ratio = UNIT, least, most] = [field, min, max].map(amountOf);
        if (least && most && least <= most && ratio * least > most * UNIT)
          report(field, `is ${shown(field)}, which is above max ${shown(max)} divided by min ${shown(min)}`, max, min);
      }
    },
  },
  "limit-range-equal-defaults": {
    summary: "For huge pages and extended resources, default equals defaultRequest.",
    at: "core.LimitRangeItem",
    witness: { default: { "example.com/gpu": 2 }, defaultRequest: { "example.com/gpu": 1 } },
    run(item, report) {
      for (const request of item.get("defaultRequest").members.filter(({ name }) => !mayBeOvercommitted(name))) {
        const given = item.get("default", request.name);
        const isFromMax = !given.isPresent && item.get("type").text === "Container";
        const limit = isFromMax ? item.get("max", request.name) : given;
        if (!differ(request, limit)) continue;
        report(
          request,
          `is ${shown(request)}, but this resource's request must equal its limit of ${shown(limit)}`,
          limit,
        );
      }
    },
  },
  "quota-request-above-limit": {
    summary: "The quota for requests should not be above that for limits.",
    at: "core.ResourceQuotaSpec.hard",
    warning: "suspect-value",
    witness: { "requests.cpu": 2, "limits.cpu": 1 },
    run(hard, report) {
      for (const name of ["cpu", "memory", "storage", "ephemeral-storage"]) {
        const request = [hard.get(`requests.${name}`), hard.get(name)].find(({ isPresent }) => isPresent);
        const limit = hard.get(`limits.${name}`);
        if (!request || !exceeds(request, limit)) continue;
        report(request, `is ${shown(request)}, which is above the quota of ${shown(limit)} for limits`, limit);
      }
    },
  },
};
