import { type Checks, repeats } from "../check.js";

export const PODS: Checks = {
  "host-alias-repeated": {
    summary: "Each address should have one entry.",
    at: "core.PodSpec.hostAliases",
    warning: "suspect-value",
    witness: ["a", "b"].map((name) => ({ ip: "192.0.2.1", hostnames: [name] })),
    run(aliases, report) {
      for (const [repeat, first] of repeats(aliases.each("ip"), ({ text }) => text)) {
        report(repeat, `${repeat.quoted} already has an entry, and an apply may drop one of them`, first);
      }
    },
  },
  "pull-secret-names": {
    summary: "Each pull secret should have a name, and be listed once.",
    at: "core.PodSpec.imagePullSecrets",
    warning: "suspect-value",
    witness: [{ name: "a" }, { name: "a" }],
    run(secrets, report) {
      const names = secrets.each("name");
      for (const name of names) if (name.text === "") report(name, "is empty, so it names no Secret");
      for (const [repeat, first] of repeats(names, ({ text }) => text || undefined)) {
        report(repeat, `${repeat.quoted} is already listed`, first);
      }
    },
  },
  "negative-grace-period": {
    summary: "A negative grace period counts as 1 second.",
    at: "core.PodTemplateSpec.spec.terminationGracePeriodSeconds",
    warning: "suspect-value",
    witness: -1,
    run(seconds, report) {
      if ((seconds.number ?? 0) < 0) report(seconds, "is negative, which counts as 1 second");
    },
  },
};
