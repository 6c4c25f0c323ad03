import { isRecord } from "../../base/json.js";
import { listAt, textAt } from "../../base/path.js";
import { type Derivations, type Members, membersAt, unlessEmpty } from "./derivation.js";

const HOST = String.raw`[a-zA-Z\d][a-zA-Z\d.-]*(?::\d+)?/`;
const COMPONENT = String.raw`[a-z\d]+(?:(?:[._]|__|-+)[a-z\d]+)*`;
const IMAGE = new RegExp(
  String.raw`^(?:${HOST})?${COMPONENT}(?:/${COMPONENT})*(?::(?<tag>\w[\w.-]*))?(?<digest>@.+)?$`,
);

/** An image without a tag or a digest is the latest one. What is no valid reference has no tag at all. */
function pullPolicy(image = ""): string {
  const { tag, digest } = IMAGE.exec(image)?.groups ?? { tag: "" };
  return (tag ?? digest ?? "latest") === "latest" ? "Always" : "IfNotPresent";
}

function mapContainers(spec: Members, change: (container: Members) => Members): Members {
  const lists = ["initContainers", "containers"].filter((list) => Array.isArray(spec[list]));
  const changed = lists.map((list) => [list, listAt(spec, list).map((each) => (isRecord(each) ? change(each) : each))]);
  return { ...spec, ...Object.fromEntries(changed) };
}

function withRequests(container: Members): Members {
  const resources = membersAt(container, "resources");
  const requests = unlessEmpty({ ...membersAt(resources, "limits"), ...membersAt(resources, "requests") });
  return { ...container, resources: { ...resources, requests } };
}

function withHostPorts(spec: Members): Members {
  if (spec.hostNetwork !== true) return spec;
  return mapContainers(spec, (container) => {
    const ports = listAt(container, "ports").map((port) => membersAt(port));
    if (ports.length === 0) return container;
    return { ...container, ports: ports.map((port) => ({ hostPort: port.containerPort, ...port })) };
  });
}

/** What the admission plugin DefaultTolerationSeconds adds, which is on by default. */
function withDefaultTolerations(tolerations: unknown[]): unknown[] {
  const effect = "NoExecute";
  const isTolerated = (key: string): boolean =>
    tolerations.some((each) => (textAt(each, "key") ?? key) === key && (textAt(each, "effect") ?? effect) === effect);
  const missing = ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"].filter((key) => !isTolerated(key));
  return [...tolerations, ...missing.map((key) => ({ key, operator: "Exists", effect, tolerationSeconds: 300 }))];
}

/** A Pod gets more than a template does. Under a priority class, its priority is the cluster's to say. */
function podSpec(spec: Members): Members {
  return {
    enableServiceLinks: true,
    ...(!spec.priorityClassName && { priority: 0, preemptionPolicy: "PreemptLowerPriority" }),
    ...withHostPorts(mapContainers(spec, withRequests)),
    tolerations: withDefaultTolerations(listAt(spec, "tolerations")),
  };
}

const CONTAINER: Derivations[string] = {
  imagePullPolicy: (container) => container.imagePullPolicy ?? pullPolicy(textAt(container, "image")),
};

export const POD_DERIVATIONS: Derivations = {
  Pod: { spec: (pod) => podSpec(membersAt(pod, "spec")) },
  PodTemplateSpec: {
    spec: (template, { minor }) =>
      minor < 28 ? withHostPorts(membersAt(template, "spec")) : membersAt(template, "spec"),
  },
  PodSpec: {
    serviceAccountName: (spec) => spec.serviceAccountName ?? spec.serviceAccount,
    serviceAccount: (spec) => spec.serviceAccountName,
  },
  Container: CONTAINER,
  EphemeralContainer: CONTAINER,
  ImageVolumeSource: { pullPolicy: (source) => source.pullPolicy ?? pullPolicy(textAt(source, "reference")) },
  Volume: { emptyDir: (volume) => (Object.values(volume).some(isRecord) ? volume.emptyDir : {}) },
};
