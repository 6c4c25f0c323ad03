import {
  atLeastOne,
  atMostOne,
  defaultsTo,
  exactlyOne,
  exactlyOneMember,
  has,
  is,
  union,
  when,
} from "../conditions.js";
import {
  CONFIG_KEY,
  DESCENDING_PATH,
  DNS_LABEL,
  DNS_SUBDOMAIN,
  DNS_SUBDOMAIN_PREFIX,
  grammar,
  NON_NEGATIVE_QUANTITY,
  orEmpty,
  PORT_NAME,
} from "../grammars.js";
import {
  between,
  keys,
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

const OLD_ENV_NAME = grammar(
  "a name of letters, digits, '_', '-' and '.' that does not start with a digit",
  "[-._a-zA-Z][-._a-zA-Z0-9]*",
);
const ENV_NAME = grammar("a name of printable ASCII characters other than '='", "[ -<>-~]+");
const RESOURCE_NAME = grammar(
  "cpu, memory, ephemeral-storage, hugepages-SIZE or a name with a prefix, such as example.com/gpu",
  "(cpu|memory|ephemeral-storage|hugepages-[^/]*|[^/]+/[^/]+)",
);

export const USER_ID = between(0, 2 ** 31 - 1);
export const PORT_OR_NAME = { ...PORT, ...PORT_NAME };

export const CONTAINERS: Table = {
  "core.Container.name": lasting(needed(DNS_LABEL)),
  "core.Container.image": NEEDED,
  // Unnamed ports may repeat.
  "core.Container.ports": { allOf: [{ if: { items: has("name:text") }, then: unique("name") }] },
  "core.Container.volumeMounts": unique("mountPath"),
  "core.Container.volumeDevices": unique("devicePath"),
  "core.Container.restartPolicy": [
    until(33, since(29, oneOf("Always"))),
    since(34, oneOf("Always", "Never", "OnFailure")),
  ],
  "core.Container.{liveness,startup}Probe.successThreshold": { maximum: 1 },
  "core.ContainerResizePolicy.resourceName": oneOf("cpu", "memory"),
  "core.ContainerResizePolicy.restartPolicy": oneOf("NotRequired", "RestartContainer"),

  "core.ContainerPort.containerPort": lasting(PORT),
  "core.ContainerPort.hostPort": lasting(OPTIONAL_PORT),
  "core.ContainerPort.name": lasting(orEmpty(PORT_NAME)),

  // A gate loosens the names from 1.30.
  "core.EnvVar.name": [until(29, OLD_ENV_NAME), since(30, ENV_NAME)],
  "core.EnvFromSource.prefix": [until(29, orEmpty(OLD_ENV_NAME)), since(30, orEmpty(ENV_NAME))],
  "core.EnvVar": lasting(atMostOne("value:text", "valueFrom")),
  "core.EnvVarSource": exactlyOneMember(
    "secretKeyRef",
    "configMapKeyRef",
    "fieldRef",
    "resourceFieldRef",
    "fileKeyRef",
  ),
  "core.EnvFromSource": exactlyOne("configMapRef", "secretRef"),
  "core.{ConfigMap,Secret}KeySelector.name": needed(DNS_SUBDOMAIN),
  "core.{ConfigMap,Secret}KeySelector.key": CONFIG_KEY,
  "core.{ConfigMap,Secret}EnvSource.name": needed(DNS_SUBDOMAIN_PREFIX),
  "core.ObjectFieldSelector.apiVersion": oneOf("v1", ""),
  "core.ObjectFieldSelector.fieldPath": grammar(
    "a field of the pod, such as metadata.name, metadata.labels['app'], spec.nodeName or status.podIP",
    "(metadata\\.(name|namespace|uid|(labels|annotations)(\\['[^']+'\\])?)|spec\\.(nodeName|host|serviceAccountName)|status\\.(hostIP|podIP)s?)",
  ),
  "core.ResourceFieldSelector.resource": grammar(
    "limits or requests, a dot, and cpu, memory, ephemeral-storage or hugepages-SIZE",
    "(limits|requests)\\.(cpu|memory|ephemeral-storage|hugepages-[\\s\\S]*)",
  ),

  "core.ResourceRequirements.claims": unique(),
  // A claim's resources had this type, too, before 1.29.
  "core.Container.resources.{limits,requests}": keys(RESOURCE_NAME),
  "core.Container.resources.{limits,requests}.*": lasting(NON_NEGATIVE_QUANTITY),

  "core.VolumeMount": atMostOne("subPath:text", "subPathExpr:text"),
  "core.VolumeMount.name": DNS_LABEL,
  "core.VolumeMount.{subPath,subPathExpr}": DESCENDING_PATH,
  "core.VolumeMount.recursiveReadOnly": oneOf("Disabled", "IfPossible", "Enabled"),

  "core.Probe": [
    atLeastOne("httpGet", "tcpSocket", "exec", "grpc"),
    lasting(atMostOne("httpGet", "tcpSocket", "exec", "grpc")),
  ],
  "core.Probe.{initialDelaySeconds,timeoutSeconds,periodSeconds,successThreshold,failureThreshold}":
    lasting(NOT_NEGATIVE),
  "core.Probe.terminationGracePeriodSeconds": POSITIVE,
  "core.LifecycleHandler": exactlyOneMember("exec", "httpGet", "tcpSocket", "sleep"),
  "core.ExecAction.command": NEEDED,
  "core.{HTTPGet,TCPSocket}Action.port": lasting(PORT_OR_NAME),
  "core.GRPCAction.port": lasting(PORT),
  "core.HTTPHeader.name": grammar("a header name of letters, digits and '-'", "[-A-Za-z0-9]+"),
  "core.SleepAction.seconds": NOT_NEGATIVE,

  "core.{,Pod}SecurityContext.{runAsUser,runAsGroup}": USER_ID,
  "core.SecurityContext": when(
    is("privileged", true),
    defaultsTo("allowPrivilegeEscalation", true),
    "a privileged container cannot set allowPrivilegeEscalation to false",
  ),
  "core.SeccompProfile": union("type", { Localhost: "localhostProfile" }),
};
