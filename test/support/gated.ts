// Manifests on which a stock server of 1.34 and one with every gate on differ, with what `validate` says of each.
const resource = (apiVersion, kind, spec, name = "a") => ({ apiVersion, kind, metadata: { name }, spec });
const main = (fields = {}, name = "main") => ({ name, image: "a", ...fields });
const pod = (container, rest) => resource("v1", "Pod", { containers: [main(container)], ...rest });
const mounts = (...names) => ({ volumeMounts: names.map((name) => ({ name, mountPath: `/${name}` })) });
const IMAGE_VOLUME = { name: "model", image: { reference: "a" } };
const scaler = (spec) =>
  resource("autoscaling/v2", "HorizontalPodAutoscaler", {
    scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "a" },
    maxReplicas: 2,
    metrics: [{ type: "External", external: { metric: { name: "a" }, target: { type: "Value", value: 1 } } }],
    ...spec,
  });
const service = (name) => resource("v1", "Service", { ports: [{ port: 80 }] }, name);

export const GATED = [
  {
    name: "a beta version of a stable kind",
    manifest: resource("resource.k8s.io/v1beta1", "DeviceClass", {}),
    problems: ["off-by-default apiVersion"],
  },
  {
    name: "a kind that is not yet stable",
    manifest: resource("admissionregistration.k8s.io/v1beta1", "MutatingAdmissionPolicyBinding", { policyName: "a" }),
    problems: ["off-by-default apiVersion"],
  },
  {
    name: "a value behind a gate",
    manifest: scaler({ minReplicas: 0 }),
    problems: ["off-by-default spec.minReplicas"],
  },
  { name: "a name that a gate allows", manifest: service("3d"), problems: ["off-by-default metadata.name"] },
  {
    name: "a name that no gate allows",
    manifest: service("3_d"),
    problems: ["bad-value metadata.name"],
    withAllGates: ["bad-value metadata.name"],
  },
  {
    name: "a dropped field with a bad value",
    manifest: pod({}, { hostnameOverride: "Not a host" }),
    problems: ["dropped-field spec.hostnameOverride"],
    withAllGates: ["bad-value spec.hostnameOverride"],
  },
  {
    name: "a dropped field of the wrong type",
    manifest: pod({}, { hostnameOverride: 1 }),
    problems: ["wrong-type spec.hostnameOverride"],
    withAllGates: ["wrong-type spec.hostnameOverride"],
  },
  {
    name: "a dropped field that is no quantity",
    manifest: scaler({ behavior: { scaleUp: { tolerance: "5%" } } }),
    problems: ["bad-value spec.behavior.scaleUp.tolerance"],
    withAllGates: ["bad-value spec.behavior.scaleUp.tolerance"],
  },
  {
    name: "a dropped field with an unknown one",
    manifest: pod({}, { volumes: [{ name: "a", image: { reference: "a", zzz: 1 } }] }),
    problems: ["unknown-field spec.volumes[0].image.zzz"],
    withAllGates: ["unknown-field spec.volumes[0].image.zzz"],
  },
  { name: "a gated field that is null", manifest: pod({}, { hostnameOverride: null }), problems: [] },
  {
    name: "a field whose loss leaves a fault",
    manifest: pod(
      { env: [{ name: "A", valueFrom: { fileKeyRef: { volumeName: "a", path: "a", key: "A" } } }] },
      { volumes: [{ name: "a", emptyDir: {} }] },
    ),
    problems: [
      "condition spec.containers[0].env[0].valueFrom",
      "dropped-field spec.containers[0].env[0].valueFrom.fileKeyRef",
    ],
  },
  {
    name: "a volume that takes its mounts",
    manifest: pod(mounts("model", "data"), { volumes: [IMAGE_VOLUME, { name: "data", emptyDir: {} }] }),
    problems: ["dropped-field spec.volumes[0].image"],
  },
  {
    name: "faults in the items after a dropped one",
    manifest: pod(mounts("model", "absent"), { volumes: [IMAGE_VOLUME, { name: "data", nfs: { path: "/a" } }] }),
    problems: ["missing-field spec.volumes[1].nfs.server", "dropped-field spec.volumes[0].image"],
    withAllGates: ["missing-field spec.volumes[1].nfs.server"],
  },
  {
    name: "a field that takes the object which it leaves empty",
    manifest: pod(
      {},
      { initContainers: [main({ lifecycle: { stopSignal: "SIGTERM" } }, "first")], os: { name: "linux" } },
    ),
    problems: ["dropped-field spec.initContainers[0].lifecycle.stopSignal"],
    withAllGates: ["condition spec.initContainers[0].lifecycle"],
  },
  {
    name: "a field of which one value stays",
    manifest: pod(
      {},
      { initContainers: ["Always", "Never"].map((each, at) => main({ restartPolicy: each }, `c${at}`)) },
    ),
    problems: ["dropped-field spec.initContainers[1].restartPolicy"],
  },
];

export const gatedManifest = (name) => GATED.find((each) => each.name === name).manifest;
