// What a dry run passes, and a real create or a controller then fails on.
import type { Check, Checks, Report } from "../check.js";
import type { Field } from "../field.js";
import { isDnsLabel, isLabelValue, isQualifiedName } from "../values/names.js";
import { container, containersOf, withContainer } from "../values/pod-spec.js";

const HIGHEST_PORT = 65_535;
/** The default of the server's `--service-node-port-range`. */
const [LOWEST_NODE_PORT, HIGHEST_NODE_PORT] = [30_000, 32_767];
/** Its pods get a label of its name, a dash and a hash of up to ten characters. */
const LONGEST_STATEFUL_SET_NAME = 52;

const CLAIM = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
const BAD_LABELS = { "a b": "c" };
const GATED_ON_NODE = { nodeName: "a", schedulingGates: [{ name: "a" }] };

const nodePortService = (nodePort: number): object => ({ type: "NodePort", ports: [{ port: 80, nodePort }] });
const podWith = (spec: object, metadata: object = {}): object => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name: "a", ...metadata },
  spec: { containers: [container()], ...spec },
});

/** Those that the server allocates. 0 asks for any. */
function nodePortsOf(spec: Field): { field: Field; port: number }[] {
  if (!["NodePort", "LoadBalancer"].includes(spec.get("type").text)) return [];
  const fields = [...spec.get("ports").each("nodePort"), spec.get("healthCheckNodePort")];
  return fields.flatMap((field) => (field.number ? [{ field, port: field.number }] : []));
}

const isPort = (port: number): boolean => port > 0 && port <= HIGHEST_PORT;

/** The server adds a volume of each template's name to the pods. */
function claimTemplateNames(
  consequence: string,
): Pick<Check, "at" | "witness"> & { run(spec: Field, report: Report): void } {
  return {
    at: "apps.StatefulSetSpec",
    witness: {
      volumeClaimTemplates: [
        { metadata: { name: "data" }, spec: CLAIM },
        { metadata: { name: "a.b" }, spec: CLAIM },
      ],
    },
    run(spec, report) {
      for (const name of spec.get("volumeClaimTemplates").each("metadata", "name")) {
        if (isDnsLabel(name.text)) continue;
        const fault = name.text
          ? "must be a DNS label: up to 63 lower-case letters, digits and inner '-'"
          : "is required";
        report(name, `${fault}, since it names a volume of the pods${consequence}`);
      }
    },
  };
}

function reportBadLabels(labels: Field, made: string, report: Report): void {
  for (const label of labels.members) {
    if (!isQualifiedName(label.name) || !isLabelValue(label.text))
      report(label, `is not a valid label, so the ${made} will be refused`);
  }
}

export const LATER: Checks = {
  "node-port-is-port": {
    summary: "A node port is at most 65535, although a dry run passes any.",
    at: "core.ServiceSpec",
    lasting: true,
    witness: nodePortService(HIGHEST_PORT + 1),
    sequel: "real create",
    run(spec, report) {
      for (const { field, port } of nodePortsOf(spec)) {
        if (!isPort(port)) report(field, `is ${port}, but must be from 1 to ${HIGHEST_PORT}`);
      }
    },
  },
  "node-port-in-range": {
    summary: `A node port should be from ${LOWEST_NODE_PORT} to ${HIGHEST_NODE_PORT}, the range that a cluster has by default.`,
    at: "core.ServiceSpec",
    lasting: true,
    warning: "fails-later",
    witness: nodePortService(587),
    sequel: "real create",
    run(spec, report) {
      for (const { field, port } of nodePortsOf(spec)) {
        if (!isPort(port) || (port >= LOWEST_NODE_PORT && port <= HIGHEST_NODE_PORT)) continue;
        const range = `${LOWEST_NODE_PORT} to ${HIGHEST_NODE_PORT}`;
        report(field, `is ${port}, which a real create refuses unless the cluster has changed its range of ${range}`);
      }
    },
  },

  "claim-template-names": {
    summary: "A claim template has a name that a volume can have.",
    ...claimTemplateNames(""),
  },
  "claim-template-names-in-pods": {
    summary: "A claim template should have a name that a volume can have, or the pods are refused.",
    until: 33,
    lasting: true,
    warning: "fails-later",
    sequel: podWith({ volumes: [{ name: "a.b", persistentVolumeClaim: { claimName: "a" } }] }),
    ...claimTemplateNames(", which will be refused"),
  },
  "claim-template-labels": {
    summary: "A claim template's labels should be valid, or its claims are refused.",
    at: "apps.StatefulSetSpec",
    lasting: true,
    warning: "fails-later",
    witness: { volumeClaimTemplates: [{ metadata: { name: "data", labels: BAD_LABELS }, spec: CLAIM }] },
    sequel: {
      apiVersion: "v1",
      kind: "PersistentVolumeClaim",
      metadata: { name: "a", labels: BAD_LABELS },
      spec: CLAIM,
    },
    run(spec, report) {
      const templates = spec.get("volumeClaimTemplates");
      for (const labels of templates.each("metadata", "labels")) reportBadLabels(labels, "claims", report);
    },
  },
  "job-template-labels": {
    summary: "A job template's labels should be valid, or its Jobs are refused.",
    at: "batch.CronJobSpec",
    warning: "fails-later",
    witness: { jobTemplate: { metadata: { labels: BAD_LABELS } } },
    sequel: {
      apiVersion: "batch/v1",
      kind: "Job",
      metadata: { name: "a", labels: BAD_LABELS },
      spec: { template: { spec: { containers: [container()], restartPolicy: "Never" } } },
    },
    run: (spec, report) => reportBadLabels(spec.get("jobTemplate", "metadata", "labels"), "Jobs", report),
  },
  "stateful-set-name": {
    summary: `A StatefulSet's name should have at most ${LONGEST_STATEFUL_SET_NAME} characters, or its pods are refused.`,
    at: "apps.StatefulSet",
    warning: "fails-later",
    witness: { metadata: { name: "a".repeat(53) } },
    sequel: podWith({}, { labels: { "controller-revision-hash": `${"a".repeat(53)}-6f7c8d9b5c` } }),
    run(set, report) {
      const name = set.get("metadata", "name");
      if (name.text.length <= LONGEST_STATEFUL_SET_NAME) return;
      const consequence = "its pods will be refused for their label controller-revision-hash";
      report(name, `has ${name.text.length} characters, and with over ${LONGEST_STATEFUL_SET_NAME} ${consequence}`);
    },
  },
  "template-image-spaces": {
    summary: "A template's images should not start or end with white space, or its pods are refused.",
    at: "core.PodTemplateSpec",
    warning: "fails-later",
    witness: { spec: withContainer({ image: "busybox " }) },
    sequel: podWith(withContainer({ image: "busybox " })),
    run(template, report) {
      for (const image of containersOf(template.get("spec")).map((each) => each.get("image"))) {
        if (image.text !== image.text.trim())
          report(image, "starts or ends with white space, so the pods will be refused");
      }
    },
  },
  "template-node-and-gates": {
    summary: "A template should not have both nodeName and schedulingGates, or its pods are refused.",
    at: "core.PodTemplateSpec",
    warning: "fails-later",
    witness: { spec: GATED_ON_NODE },
    sequel: podWith(GATED_ON_NODE),
    run(template, report) {
      const [node, gates] = [template.get("spec", "nodeName"), template.get("spec", "schedulingGates")];
      if (node.text && gates.items.length > 0)
        report(node, "the pods will be refused, as they have scheduling gates too", gates);
    },
  },
};
