import { type Checks, reportRepeats, reportUnknown } from "./check.js";
import type { Field } from "./field.js";

const subrequest = (name: string): object => ({ name, deviceClassName: "gpu.example.com" });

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

export const DEVICES: Checks = {
  "requests-of-claim": {
    summary: "Constraints and configurations name the claim's own requests, each once.",
    at: "resource.DeviceClaim",
    since: 31,
    witness: { constraints: [{ requests: ["absent"], matchAttribute: "example.com/numa" }] },
    run(claim, report) {
      const requests = claim.get("requests");
      const known = { noun: "request", names: requests.items.flatMap(namesOf), lists: [requests] };
      for (const { items } of ["constraints", "config"].flatMap((list) => claim.get(list).each("requests"))) {
        reportRepeats(items, report);
        for (const name of items) reportUnknown(name, known, report);
      }
    },
  },
  "subrequest-names": {
    summary: "Each alternative has its own name.",
    at: "resource.DeviceRequest",
    since: 33,
    witness: { exactly: null, deviceClassName: null, firstAvailable: [subrequest("a"), subrequest("a")] },
    run: (request, report) => reportRepeats(request.get("firstAvailable").each("name"), report),
  },
  "device-selector": {
    summary: "The selector is a CEL expression about `device` that gives true or false.",
    at: "resource.CELDeviceSelector.expression",
    since: 31,
    witness: "device.driver ==",
    expressions: (expression) => [[expression, { variables: ["device"], results: ["bool"] }]],
  },
};
