import { type Checks, halves, keysAndValues, repeats, reportSize } from "../check.js";
import type { Field } from "../field.js";

export const KIBIBYTE = 1024;

const owner = (name: string) => ({ apiVersion: "v1", kind: "ConfigMap", name, uid: name, controller: true });

const OWNER_FIELDS = ["apiVersion", "kind", "name", "uid", "controller", "blockOwnerDeletion"];
const identityOfOwner = (reference: Field): string =>
  JSON.stringify(OWNER_FIELDS.map((name) => reference.get(name).value));

export const METADATA: Checks = {
  "annotations-size": {
    summary: "Keys and values have at most 256 KiB in all.",
    at: "meta.ObjectMeta.annotations",
    witness: halves(256 * KIBIBYTE),
    run: (annotations, report) =>
      reportSize(annotations, { texts: keysAndValues(annotations) }, 256 * KIBIBYTE, report),
  },
  "one-controller": {
    summary: "Only one owner is the controller.",
    at: "meta.ObjectMeta.ownerReferences",
    witness: [owner("a"), owner("b")],
    run(references, report) {
      const [first, ...others] = references.items.filter((reference) => reference.get("controller").isTrue);
      if (!first) return;
      // The server drops exact repeats first.
      for (const other of others.filter((each) => identityOfOwner(each) !== identityOfOwner(first))) {
        const message = `only one owner can be the controller, and ${first.get("name").quoted} already is`;
        report(other.get("controller"), message, first.get("controller"));
      }
    },
  },
  "owner-repeated": {
    summary: "An owner should be listed once.",
    at: "meta.ObjectMeta.ownerReferences",
    warning: "suspect-value",
    witness: [owner("a"), owner("a")],
    run(references, report) {
      for (const [repeat, first] of repeats(references.items, identityOfOwner)) {
        report(repeat, `the server drops this repeat of the owner ${first.get("name").quoted}`, first);
      }
    },
  },
  "name-in-host-names": {
    summary: "The name should be a DNS label, as it becomes part of a host name.",
    at: "{core.Pod,core.ReplicationController,apps.Deployment,apps.ReplicaSet,batch.Job,batch.CronJob}",
    warning: "suspect-value",
    witness: { metadata: { name: "a.b" } },
    run(workload, report) {
      const given = workload.get("metadata", "name");
      const name = given.text ? given : given.sibling("generateName");
      if (!name.text.includes(".") && given.text.length <= 63) return;
      report(name, "becomes part of a pod's host name, so it should have no dots and at most 63 characters");
    },
  },
};
