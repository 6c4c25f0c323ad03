import type { Field } from "../../facts/field.js";
import { containersOf } from "../../facts/values/pod-spec.js";

// The Pod Security Standards, by version. The facts are from the `policy` package of kubernetes/pod-security-admission,
// and test/check/admission holds them against a real server.

export type Level = "baseline" | "restricted";

/** A Pod, and the version of the standards that it is held to. */
export interface Candidate {
  pod: Field;
  /** A minor's number. */
  version: number;
  /** It runs in a user namespace, and the server makes allowances for that. */
  isInUserNamespace: boolean;
}

export interface Control {
  level: Level;
  /** The first version that has it. */
  since?: number;
  /** What is asked of the fields that `offenders` gives. */
  demand: string;
  /** It asks for a field to be set, which a Windows Pod cannot do. From 1.25 such a Pod is let off. */
  isForLinux?: boolean;
  offenders(candidate: Candidate): Field[];
}

const containers = (pod: Field): Field[] => containersOf(pod.get("spec"));
const ofContainers = (pod: Field, ...path: string[]): Field[] =>
  containers(pod).map((container) => container.get("securityContext", ...path));
const ofPod = (pod: Field, ...path: string[]): Field => pod.get("spec", "securityContext", ...path);
const ofBoth = (pod: Field, ...path: string[]): Field[] => [ofPod(pod, ...path), ...ofContainers(pod, ...path)];
const addedCapabilities = (pod: Field): Field[] =>
  ofContainers(pod, "capabilities", "add").flatMap(({ items }) => items);

const isTrue = (field: Field): boolean => field.isTrue;
const outside = (fields: Field[], allowed: readonly string[]): Field[] =>
  fields.filter(({ text }) => text !== "" && !allowed.includes(text));

/** The values that each version adds. */
type ByVersion = Record<number, string>;
const allowedIn = (version: number, table: ByVersion): string[] =>
  Object.entries(table).flatMap(([since, names]) => (Number(since) <= version ? names.split(" ") : []));

const SYSCTLS: ByVersion = {
  0: "kernel.shm_rmid_forced net.ipv4.ip_local_port_range net.ipv4.tcp_syncookies net.ipv4.ping_group_range net.ipv4.ip_unprivileged_port_start",
  27: "net.ipv4.ip_local_reserved_ports",
  29: "net.ipv4.tcp_keepalive_time net.ipv4.tcp_fin_timeout net.ipv4.tcp_keepalive_intvl net.ipv4.tcp_keepalive_probes",
  32: "net.ipv4.tcp_rmem net.ipv4.tcp_wmem",
  37: "net.ipv4.tcp_slow_start_after_idle net.ipv4.tcp_notsent_lowat",
};
const SELINUX_TYPES: ByVersion = { 0: "container_t container_init_t container_kvm_t", 31: "container_engine_t" };
const DEFAULT_CAPABILITIES =
  "AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID SETPCAP SETUID SYS_CHROOT".split(
    " ",
  );
const SAFE_VOLUMES = "configMap csi downwardAPI emptyDir ephemeral image persistentVolumeClaim projected secret".split(
  " ",
);
const CONFINED = ["RuntimeDefault", "Localhost"];
const SECCOMP_FIELDS_SINCE = 19;
const POD_SECCOMP = "seccomp.security.alpha.kubernetes.io/pod";
const CONTAINER_SECCOMP = "container.seccomp.security.alpha.kubernetes.io/";

function unconfinedAnnotations(annotations: Field[], allowed: readonly string[]): Field[] {
  return outside(annotations, allowed).filter(({ text }) => !text.startsWith("localhost/"));
}

function unconfinedBySeccomp({ pod, version }: Candidate): Field[] {
  if (version >= SECCOMP_FIELDS_SINCE) return outside(ofBoth(pod, "seccompProfile", "type"), CONFINED);
  const keys = [POD_SECCOMP, ...containers(pod).map((container) => CONTAINER_SECCOMP + container.get("name").text)];
  const annotations = keys.map((key) => pod.get("metadata", "annotations", key));
  return unconfinedAnnotations(annotations, ["runtime/default", "docker/default"]);
}

function unconfinedByAppArmor({ pod }: Candidate): Field[] {
  const { members } = pod.get("metadata", "annotations");
  const annotations = members.filter(({ name }) => name.startsWith("container.apparmor.security.beta.kubernetes.io/"));
  return [
    ...outside(ofBoth(pod, "appArmorProfile", "type"), CONFINED),
    ...unconfinedAnnotations(annotations, ["runtime/default"]),
  ];
}

function probedHosts({ pod }: Candidate): Field[] {
  const handlers = containers(pod).flatMap((container) => [
    ...["livenessProbe", "readinessProbe", "startupProbe"].map((probe) => container.get(probe)),
    ...["postStart", "preStop"].map((hook) => container.get("lifecycle", hook)),
  ]);
  return outside(
    handlers.flatMap((handler) => [handler.get("httpGet", "host"), handler.get("tcpSocket", "host")]),
    [],
  );
}

/** What a container leaves unset it takes from the Pod, so one place mends them all. */
function unsetAnywhere(pod: Field, ...path: string[]): Field[] {
  const isMissing = !ofPod(pod, ...path).isSet && ofContainers(pod, ...path).some(({ isSet }) => !isSet);
  return isMissing ? [ofPod(pod, ...path)] : [];
}

const unmasked = (pod: Field): Field[] => outside(ofContainers(pod, "procMount"), ["Default"]);
const volumeSources = (pod: Field): Field[] =>
  pod
    .get("spec", "volumes")
    .items.flatMap(({ members }) => members.filter(({ name, isSet }) => isSet && name !== "name"));

const BASELINE: Omit<Control, "level">[] = [
  {
    demand: "must not be true",
    offenders: ({ pod }) =>
      [
        ...["hostNetwork", "hostPID", "hostIPC"].map((name) => pod.get("spec", name)),
        ...ofContainers(pod, "privileged"),
        ...ofBoth(pod, "windowsOptions", "hostProcess"),
      ].filter(isTrue),
  },
  {
    demand: "must be one of the runtime's default capabilities",
    offenders: ({ pod }) => addedCapabilities(pod).filter(({ text }) => !DEFAULT_CAPABILITIES.includes(text)),
  },
  {
    demand: "must not be set",
    offenders: ({ pod }) => [
      ...volumeSources(pod).filter(({ name }) => name === "hostPath"),
      ...containers(pod).flatMap((container) =>
        container
          .get("ports")
          .each("hostPort")
          .filter(({ number }) => number),
      ),
      ...outside([...ofBoth(pod, "seLinuxOptions", "user"), ...ofBoth(pod, "seLinuxOptions", "role")], []),
    ],
  },
  { since: 34, demand: "must not be set", offenders: probedHosts },
  { demand: "must name the runtime's default profile or a local one", offenders: unconfinedByAppArmor },
  { demand: "must name the runtime's default profile or a local one", offenders: unconfinedBySeccomp },
  {
    demand: "must be one of the SELinux types for containers",
    offenders: ({ pod, version }) => outside(ofBoth(pod, "seLinuxOptions", "type"), allowedIn(version, SELINUX_TYPES)),
  },
  { demand: "must be Default", offenders: ({ pod, isInUserNamespace }) => (isInUserNamespace ? [] : unmasked(pod)) },
  {
    demand: "must be one of the safe sysctls",
    offenders: ({ pod, version }) => outside(ofPod(pod, "sysctls").each("name"), allowedIn(version, SYSCTLS)),
  },
];

const RESTRICTED: Omit<Control, "level">[] = [
  {
    demand: "is a type of volume that is not allowed",
    offenders: ({ pod }) => volumeSources(pod).filter(({ name }) => !SAFE_VOLUMES.includes(name)),
  },
  {
    since: 8,
    isForLinux: true,
    demand: "must be false",
    offenders: ({ pod }) => ofContainers(pod, "allowPrivilegeEscalation").filter(({ value }) => value !== false),
  },
  {
    demand: "must be true",
    offenders: ({ pod, isInUserNamespace }) =>
      isInUserNamespace
        ? []
        : [
            ...ofBoth(pod, "runAsNonRoot").filter(({ value }) => value === false),
            ...unsetAnywhere(pod, "runAsNonRoot"),
          ],
  },
  {
    since: 23,
    demand: "must not be 0",
    offenders: ({ pod, isInUserNamespace }) =>
      isInUserNamespace ? [] : ofBoth(pod, "runAsUser").filter(({ number }) => number === 0),
  },
  {
    since: SECCOMP_FIELDS_SINCE,
    isForLinux: true,
    demand: "must be RuntimeDefault or Localhost",
    offenders: ({ pod }) => unsetAnywhere(pod, "seccompProfile", "type"),
  },
  {
    since: 22,
    isForLinux: true,
    demand: "must have ALL",
    offenders: ({ pod }) =>
      ofContainers(pod, "capabilities", "drop").filter(({ items }) => !items.some(({ text }) => text === "ALL")),
  },
  {
    since: 22,
    demand: "must be NET_BIND_SERVICE",
    offenders: ({ pod }) => outside(addedCapabilities(pod), ["NET_BIND_SERVICE"]),
  },
  { since: 35, demand: "must be Default", offenders: ({ pod }) => unmasked(pod) },
];

/** The stricter come first, since of two demands on one field only the first is told. */
export const CONTROLS: readonly Control[] = [
  ...RESTRICTED.map((control): Control => ({ ...control, level: "restricted" })),
  ...BASELINE.map((control): Control => ({ ...control, level: "baseline" })),
];
