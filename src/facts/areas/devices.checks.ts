import { type Checks, type ExpressionScope, reportUnknown, typed } from "../check.js";
import type { Field } from "../field.js";
import { exceeds, shown } from "../values/amounts.js";

/** A request's name, and `request/subrequest` for each of its alternatives. */
function namesOf(request: Field): string[] {
  const { text } = request.get("name");
  return [
    text,
    ...request
      .get("firstAvailable")
      .each("name")
      .map((name) => `${text}/${name.text}`),
  ];
}

/** The type of an attribute is not known, and the server takes that for a result. */
const selector = (expression: Field): [Field, ExpressionScope][] => [
  [expression, { variables: ["device"], results: ["bool", "dyn"] }],
];

export const DEVICES: Checks = {
  "requests-of-claim": {
    summary: "Constraints and configurations name the claim's own requests.",
    at: "resource.DeviceClaim",
    witness: { constraints: [{ requests: ["absent"], matchAttribute: "example.com/numa" }] },
    run(claim, report) {
      const requests = claim.get("requests");
      const known = { noun: "request", names: requests.items.flatMap(namesOf), lists: [requests] };
      const names = ["constraints", "config"].flatMap((list) => claim.get(list).itemsOfEach("requests"));
      for (const name of names) reportUnknown(name, known, report);
    },
  },
  "request-range": {
    summary: "The range lies within the capacity, and the default within the range.",
    at: "resource.DeviceCapacity",
    witness: { value: "2", requestPolicy: { default: "1", validRange: { min: "1", max: "3", step: null } } },
    run(capacity, report) {
      const policy = capacity.get("requestPolicy");
      const [value, byDefault] = [capacity.get("value"), policy.get("default")];
      const [min, max] = [policy.get("validRange", "min"), policy.get("validRange", "max")];
      if (!min.isSet) return;
      const ascending: [Field, Field][] = [
        [min, max],
        [min, value],
        [max, value],
        [min, byDefault],
        [byDefault, max],
      ];
      const [low, high] = ascending.find(([a, b]) => a.isSet && b.isSet && exceeds(a, b)) ?? [];
      if (low && high) report(low, `${shown(low)} must not exceed ${shown(high)}`, high);
    },
  },
  "device-selector": {
    summary: "The selector is a CEL expression about `device` that gives true or false.",
    at: "resource.CELDeviceSelector.expression",
    witness: "device.driver ==",
    expressions: selector,
  },
  "device-selector-types": {
    summary: "The selector's types agree with those of `device`, and no list or map in it mixes types.",
    at: "resource.CELDeviceSelector.expression",
    witness: "device.driver in [1, 'b']",
    expressions: typed(selector),
  },
};
