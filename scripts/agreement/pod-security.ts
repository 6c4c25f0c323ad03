// Random Pods in namespaces of each Pod Security level, judged by a real server and by `validate`.
import fc from "fast-check";
import { validateManifests } from "../../src/validate/validate.js";
import type { Caller } from "./judge.js";

const oneOf = <T>(...values: T[]): fc.Arbitrary<T> => fc.constantFrom(...values);

/** Mostly what the strictest level takes, so that a Pod breaks few rules at once. */
const mostly = (usual: unknown, ...others: unknown[]): fc.Arbitrary<unknown> =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 24 }, { arbitrary: oneOf(...others), weight: 1 });

const seldom = (...values: unknown[]): fc.Arbitrary<unknown> => mostly(undefined, ...values);

const PROFILES = [{ type: "RuntimeDefault" }, { type: "Unconfined" }, { type: "Localhost", localhostProfile: "own" }];
const SYSCTLS =
  "kernel.shm_rmid_forced net.ipv4.ip_local_reserved_ports net.ipv4.tcp_keepalive_time net.ipv4.tcp_rmem net.ipv4.tcp_notsent_lowat kernel.msgmax";

const ofBoth = {
  runAsUser: seldom(0, 1000),
  seLinuxOptions: seldom(
    { type: "container_t" },
    { type: "container_engine_t" },
    { type: "spc_t" },
    { user: "u" },
    { level: "s0" },
  ),
  appArmorProfile: seldom(...PROFILES),
};

const container = (name: string): fc.Arbitrary<object> =>
  fc.record({
    name: fc.constant(name),
    image: fc.constant("web:1"),
    ports: seldom([{ containerPort: 80 }], [{ containerPort: 80, hostPort: 0 }], [{ containerPort: 80, hostPort: 80 }]),
    livenessProbe:
      name === "init"
        ? fc.constant(undefined)
        : seldom({ tcpSocket: { port: 80, host: "db" } }, { httpGet: { port: 80 } }),
    securityContext: fc.record({
      ...ofBoth,
      privileged: seldom(true, false),
      allowPrivilegeEscalation: mostly(false, true, undefined),
      runAsNonRoot: seldom(true, false),
      seccompProfile: seldom(...PROFILES),
      procMount: seldom("Default", "Unmasked"),
      capabilities: fc.record({
        drop: mostly(["ALL"], ["all"], ["NET_RAW"], undefined),
        add: seldom(["NET_BIND_SERVICE"], ["CHOWN"], ["CAP_CHOWN"], ["NET_RAW"]),
      }),
    }),
  });

const VOLUMES = [
  { emptyDir: {} },
  {},
  { hostPath: { path: "/" } },
  { nfs: { server: "a", path: "/" } },
  { csi: { driver: "a.example.com" } },
];

const linuxSpec = fc.record({
  hostNetwork: seldom(true, false),
  hostPID: seldom(true),
  hostUsers: oneOf(undefined, undefined, false),
  volumes: oneOf(undefined, undefined, ...VOLUMES.map((source) => [{ name: "data", ...source }])),
  initContainers: fc.array(container("init"), { maxLength: 1 }),
  containers: fc.tuple(container("web")),
  securityContext: fc.record({
    ...ofBoth,
    runAsNonRoot: mostly(true, false, undefined),
    seccompProfile: mostly(PROFILES[0], ...PROFILES, undefined),
    sysctls: oneOf(...Array(12).fill(undefined), ...SYSCTLS.split(" ").map((name) => [{ name, value: "1" }])),
  }),
});

const windowsSpec = fc.record({
  os: fc.constant({ name: "windows" }),
  containers: fc.constant([{ name: "web", image: "web:1" }]),
  securityContext: fc.record({ runAsNonRoot: oneOf(true, undefined) }),
});

const pods = fc.record({
  annotations: seldom(
    { "container.apparmor.security.beta.kubernetes.io/web": "unconfined" },
    { "container.apparmor.security.beta.kubernetes.io/web": "localhost/own" },
    { "seccomp.security.alpha.kubernetes.io/pod": "unconfined" },
  ),
  spec: fc.oneof({ arbitrary: linuxSpec, weight: 15 }, { arbitrary: windowsSpec, weight: 1 }),
});

const VERSIONS = ["latest", "latest", "latest", "v1.7", "v1.18", "v1.21", "v1.24", "v1.28", "v1.31", "v1.34", "v1.99"];

const NAMESPACES = ["privileged", "baseline", "restricted"].flatMap((level) =>
  (level === "privileged" ? ["latest"] : VERSIONS).map((version, position) => ({
    apiVersion: "v1",
    kind: "Namespace",
    metadata: {
      name: `${level}-${position}`,
      labels: { "pod-security.kubernetes.io/enforce": level, "pod-security.kubernetes.io/enforce-version": version },
    },
  })),
);

export interface PodAgreement {
  accepted: number;
  refused: number;
  /** The Pods on which the two differ, each with the server's answer. */
  differences: string[];
}

/** Pods that the server finds invalid are left out, since Pod Security is not asked about them. */
export async function comparePodSecurity(
  server: Caller,
  site: string,
  count: number,
  seed: number,
): Promise<PodAgreement> {
  for (const namespace of NAMESPACES) await server.call("/api/v1/namespaces", namespace);
  const manifests = fc.sample(pods, { numRuns: count, seed }).map(({ annotations, spec }, position) => {
    const namespace = NAMESPACES[position % NAMESPACES.length]?.metadata.name;
    return { apiVersion: "v1", kind: "Pod", metadata: { name: `pod-${position}`, namespace, annotations }, spec };
  });
  const { results } = await validateManifests({
    site,
    manifests: [...NAMESPACES, ...manifests].map((content) => ({ content })),
  });
  const refusedByUs = new Set<string | undefined>();
  for await (const result of results)
    if (result.type === "resource" && result.status === "invalid") refusedByUs.add(result.name);

  const agreement: PodAgreement = { accepted: 0, refused: 0, differences: [] };
  for (const pod of manifests) {
    const { name, namespace } = pod.metadata;
    const { status, text } = await server.call(
      `/api/v1/namespaces/${namespace}/pods?dryRun=All&fieldValidation=Strict`,
      pod,
    );
    if (status !== 201 && status !== 403) continue;
    agreement[status === 201 ? "accepted" : "refused"]++;
    if (refusedByUs.has(name) !== (status === 403))
      agreement.differences.push(`${JSON.stringify(pod)}: ${status === 403 ? JSON.parse(text).message : "accepted"}`);
  }
  return agreement;
}
