import type { Schema } from "../../schema/types.js";
import {
  atLeastOne,
  atMostOne,
  defaultsTo,
  exactlyOneMember,
  forbidden,
  has,
  having,
  is,
  lacks,
  some,
  unlike,
  when,
  within,
} from "../conditions.js";
import { DESCENDING_PATH, DNS_LABEL, grammar, orEmpty, PATH_WITHOUT_BACKSTEPS, PORT_NAME } from "../grammars.js";
import {
  lasting,
  NEEDED,
  NOT_NEGATIVE,
  needed,
  OPTIONAL_PORT,
  oneOf,
  PORT,
  POSITIVE,
  since,
  type Table,
  unique,
  until,
} from "../rule.js";

export const PORT_OR_NAME = { ...PORT, ...PORT_NAME };

/** For a PodSpec: `schema` holds for each container and init container. */
export const eachContainer = (schema: Schema): Schema => ({
  patternProperties: { "(^(containers|initContainers)$)": { items: schema } },
});

const RULES_NEED_POLICY = when(
  has("restartPolicyRules:list"),
  has("restartPolicy"),
  "restartPolicyRules need a restartPolicy",
);

export const CONTAINERS: Table = {
  "core.Container.name": lasting(needed(DNS_LABEL)),
  "core.Container.image": NEEDED,
  // Only a Pod's own image is checked for this: a template's passes, and its Pods then fail.
  "core.Pod.spec": when(
    {},
    eachContainer(within("image", unlike("^[ \\t\\r\\n]|[ \\t\\r\\n]$", "must not start or end with white space"))),
  ),
  // Unnamed ports may repeat.
  "core.Container.ports": { allOf: [{ if: { items: has("name:text") }, then: unique("name") }] },
  "core.ContainerPort.containerPort": lasting(PORT),
  "core.ContainerPort.hostPort": lasting(OPTIONAL_PORT),
  "core.ContainerPort.name": lasting(orEmpty(PORT_NAME)),

  "core.PodSpec.initContainers[]": [
    when(
      lacks("restartPolicy"),
      lacks("lifecycle", "livenessProbe", "readinessProbe", "startupProbe"),
      "an init container can have probes or a lifecycle only with restartPolicy Always",
    ),
    when(
      is("restartPolicy", "Never", "OnFailure"),
      lacks("lifecycle", "livenessProbe", "readinessProbe", "startupProbe"),
      "an init container that ends cannot have probes or a lifecycle",
    ),
    when(
      lacks("restartPolicy"),
      within("resizePolicy", { items: defaultsTo("restartPolicy", "NotRequired") }),
      "an init container can be restarted for a resize only with restartPolicy Always",
    ),
    since(
      34,
      when(is("restartPolicy", "Always"), lacks("restartPolicyRules:list"), "a sidecar takes no restartPolicyRules"),
    ),
  ],
  "core.Container.restartPolicy": [since(29, oneOf("Always", "Never", "OnFailure")), since(29, oneOf("Always"))],
  "core.PodSpec.containers[].restartPolicy": until(33, forbidden("but for an init container")),
  // 1.34 does not ask this of an init container.
  "core.PodSpec.containers[]": until(34, since(34, RULES_NEED_POLICY)),
  "core.Container.restartPolicyRules": { maxItems: 20 },
  "core.ContainerRestartRule.action": [oneOf("Restart", "RestartAllContainers"), oneOf("Restart")],
  "core.ContainerRestartRule.exitCodes": NEEDED,
  "core.ContainerRestartRuleOnExitCodes.operator": oneOf("In", "NotIn"),
  "core.ContainerRestartRuleOnExitCodes.values": { maxItems: 255 },

  "core.Container.resizePolicy": unique("resourceName"),
  "core.ContainerResizePolicy.resourceName": oneOf("cpu", "memory"),
  "core.ContainerResizePolicy.restartPolicy": oneOf("NotRequired", "RestartContainer"),

  "core.Container": [
    when(
      having("volumeMounts", some(is("mountPropagation", "Bidirectional"))),
      having("securityContext", is("privileged", true)),
      "mountPropagation Bidirectional needs a privileged container",
    ),
    RULES_NEED_POLICY,
  ],
  "core.Container.volumeMounts": unique("mountPath"),
  "core.VolumeMount": [
    atMostOne("subPath:text", "subPathExpr:text"),
    when(
      is("recursiveReadOnly", "Enabled", "IfPossible"),
      {
        required: ["readOnly"],
        properties: { readOnly: { enum: [true] }, mountPropagation: { enum: ["None", null] } },
      },
      "recursiveReadOnly needs readOnly true, and no mountPropagation but None",
    ),
  ],
  "core.{VolumeMount,VolumeDevice}.name": DNS_LABEL,
  "core.VolumeMount.{subPath,subPathExpr}": DESCENDING_PATH,
  "core.VolumeMount.recursiveReadOnly": oneOf("Disabled", "IfPossible", "Enabled"),
  "core.VolumeMount.bindMountOptions": unique(),
  "core.VolumeMount.bindMountOptions[]": oneOf("noexec", "nodev", "nosuid"),
  "core.Container.volumeDevices": unique("devicePath"),
  "core.VolumeDevice.devicePath": PATH_WITHOUT_BACKSTEPS,

  "core.Probe": [
    atLeastOne("httpGet", "tcpSocket", "exec", "grpc"),
    lasting(atMostOne("httpGet", "tcpSocket", "exec", "grpc")),
  ],
  "core.Probe.{initialDelaySeconds,timeoutSeconds,periodSeconds,successThreshold,failureThreshold}":
    lasting(NOT_NEGATIVE),
  "core.Probe.terminationGracePeriodSeconds": POSITIVE,
  "core.Container.{liveness,startup}Probe.successThreshold": { maximum: 1 },
  "core.Container.readinessProbe.terminationGracePeriodSeconds": forbidden("in a readiness probe"),
  "core.LifecycleHandler": exactlyOneMember("exec", "httpGet", "tcpSocket", "sleep"),
  "core.ExecAction.command": NEEDED,
  "core.{HTTPGet,TCPSocket}Action.port": lasting(PORT_OR_NAME),
  "core.GRPCAction.port": lasting(PORT),
  "core.HTTPHeader.name": grammar("a header name of letters, digits and '-'", "[-A-Za-z0-9]+"),
  "core.SleepAction.seconds": NOT_NEGATIVE,

  "core.PodSpec": [
    when(
      is("restartPolicy", "Never"),
      within("containers", { items: within("resizePolicy", { items: defaultsTo("restartPolicy", "NotRequired") }) }),
      "with restartPolicy Never, a container cannot be restarted for a resize",
    ),
    when(lacks("os"), eachContainer(within("lifecycle", lacks("stopSignal"))), "stopSignal needs the pod's os.name"),
    when(
      having("os", is("name", "windows")),
      eachContainer(within("lifecycle", defaultsTo("stopSignal", "SIGKILL", "SIGTERM"))),
      "on Windows, stopSignal must be SIGKILL or SIGTERM",
    ),
  ],
};
