// Resources beside admission objects, with what becomes of each. Both `validate` and a real server are held to these.

export const pod = (spec = {}, container = {}) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name: "web" },
  spec: { containers: [{ name: "web", image: "web:1", ...container }], ...spec },
});

export const deployment = (spec = {}, podSpec = pod().spec) => ({
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name: "web" },
  spec: {
    selector: { matchLabels: { app: "web" } },
    template: { metadata: { labels: { app: "web" } }, spec: podSpec },
    ...spec,
  },
});

export const configMap = (data = {}, metadata = {}) => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name: "caps", ...metadata },
  data,
});

const claim = (storage) => ({
  apiVersion: "v1",
  kind: "PersistentVolumeClaim",
  metadata: { name: "data" },
  spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage } } },
});

const autoscaler = (maxReplicas) => ({
  apiVersion: "autoscaling/v2",
  kind: "HorizontalPodAutoscaler",
  metadata: { name: "web" },
  spec: { scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" }, maxReplicas },
});

export const limitRange = (...limits) => ({
  apiVersion: "v1",
  kind: "LimitRange",
  metadata: { name: "bounds" },
  spec: { limits },
});

export const rule = (members = {}) => ({
  apiGroups: ["*"],
  apiVersions: ["*"],
  operations: ["*"],
  resources: ["deployments"],
  ...members,
});

const head = (kind) => ({ apiVersion: "admissionregistration.k8s.io/v1", kind, metadata: { name: "rules" } });

/** A policy with one validation, and its binding. */
export const policy = (expression, { rules = rule(), match = {}, binding = {}, validation = {}, ...spec } = {}) => [
  {
    ...head("ValidatingAdmissionPolicy"),
    spec: {
      matchConstraints: { resourceRules: [rules], ...match },
      validations: [{ expression, ...validation }],
      ...spec,
    },
  },
  {
    ...head("ValidatingAdmissionPolicyBinding"),
    spec: { policyName: "rules", validationActions: ["Deny"], ...binding },
  },
];

const onPods = { rules: rule({ resources: ["pods"] }) };
const onScalers = (matchPolicy) => ({
  rules: rule({ apiVersions: ["v1"], resources: ["horizontalpodautoscalers"] }),
  match: { matchPolicy },
});
const withParams = (paramRef) => ({
  paramKind: { apiVersion: "v1", kind: "ConfigMap" },
  binding: { paramRef: { parameterNotFoundAction: "Allow", ...paramRef } },
});
const CAPPED = "object.spec.replicas <= int(params.data.most)";
const BROKEN = "object.spec.nothing == 1";
const sidecar = (restartPolicy) => ({
  initContainers: [{ name: "side", image: "side:1", restartPolicy, resources: { limits: { memory: "600Mi" } } }],
});
const MEMORY = { resources: { limits: { memory: "600Mi" } } };
const security = (labels) =>
  Object.fromEntries(Object.entries(labels).map(([mode, value]) => [`pod-security.kubernetes.io/${mode}`, value]));

/** The name, the Namespace's labels, the other objects, the resource, and the code and field of what is said of it. */
const TABLE = [
  ["enforce refuses a Pod", security({ enforce: "baseline" }), [], pod({ hostPID: true }), "pod-security spec.hostPID"],
  [
    "and warns of a workload",
    security({ enforce: "baseline" }),
    [],
    deployment({}, pod({ hostPID: true }).spec),
    "pods-refused spec.template.spec.hostPID",
  ],
  ["warn only warns", security({ warn: "baseline" }), [], pod({ hostPID: true }), "admission-warning spec.hostPID"],
  ["audit is silent", security({ audit: "restricted" }), [], pod({ hostPID: true }), ""],

  [
    "a max is the default limit",
    {},
    [limitRange({ type: "Container", max: { cpu: "1" } })],
    pod({}, { resources: { requests: { cpu: "2" } } }),
    "limit-range spec.containers[0].resources.requests.cpu",
  ],
  [
    "amounts compare by value",
    {},
    [limitRange({ type: "Container", max: { memory: "1Gi" } })],
    pod({}, { resources: { limits: { memory: "1024Mi" } } }),
    "",
  ],
  [
    "a min",
    {},
    [limitRange({ type: "Container", min: { cpu: "100m" } })],
    pod({}, { resources: { requests: { cpu: 0.05 } } }),
    "limit-range spec.containers[0].resources.requests.cpu",
  ],
  [
    "a ratio needs a limit",
    {},
    [limitRange({ type: "Container", maxLimitRequestRatio: { cpu: "2" } })],
    pod({}, { resources: { requests: { cpu: "1" } } }),
    "limit-range spec.containers[0].resources.limits.cpu",
  ],
  [
    "a ratio that is just met",
    {},
    [limitRange({ type: "Container", maxLimitRequestRatio: { cpu: "2" } })],
    pod({}, { resources: { requests: { cpu: "1" }, limits: { cpu: "2" } } }),
    "",
  ],
  [
    "a sidecar adds to the Pod",
    {},
    [limitRange({ type: "Pod", max: { memory: "1Gi" } })],
    pod(sidecar("Always"), MEMORY),
    "limit-range spec",
  ],
  [
    "an init container does not",
    {},
    [limitRange({ type: "Pod", max: { memory: "1Gi" } })],
    pod(sidecar(undefined), MEMORY),
    "",
  ],
  [
    "a Pod's own limit counts",
    {},
    [limitRange({ type: "Pod", max: { memory: "1Gi" } })],
    pod({ resources: { limits: { memory: "2Gi" } } }, MEMORY),
    "limit-range spec.resources.limits.memory",
  ],
  [
    "a claim",
    {},
    [limitRange({ type: "PersistentVolumeClaim", max: { storage: "1Gi" } })],
    claim("2Gi"),
    "limit-range spec.resources.requests.storage",
  ],

  ["a policy sees defaults", {}, policy("object.spec.replicas > 1"), deployment(), "policy spec.replicas"],
  [
    "and canonical amounts",
    {},
    policy("object.spec.containers[0].resources.requests.cpu == '500m'", onPods),
    pod({}, { resources: { limits: { cpu: 0.5 } } }),
    "",
  ],
  [
    "and a LimitRange's",
    {},
    [
      limitRange({ type: "Container", default: { cpu: "1" } }),
      ...policy("has(object.spec.containers[0].resources.limits)", onPods),
    ],
    pod(),
    "",
  ],
  ["Warn warns", {}, policy("false", { binding: { validationActions: ["Warn"] } }), deployment(), "admission-warning "],
  ["Audit is silent", {}, policy("false", { binding: { validationActions: ["Audit"] } }), deployment(), ""],
  ["no binding", {}, policy("false").slice(0, 1), deployment(), ""],
  ["an error denies", {}, policy(BROKEN), deployment(), "policy spec.nothing"],
  ["unless it is ignored", {}, policy(BROKEN, { failurePolicy: "Ignore" }), deployment(), ""],
  [
    "an audit annotation's error denies",
    {},
    policy("true", { auditAnnotations: [{ key: "a", valueExpression: "string(object.spec.nothing)" }] }),
    deployment(),
    "policy spec.nothing",
  ],
  ["a variable is lazy", {}, policy("true", { variables: [{ name: "bad", expression: BROKEN }] }), deployment(), ""],
  [
    "its error is absorbed",
    {},
    policy("variables.bad || true", { variables: [{ name: "bad", expression: BROKEN }] }),
    deployment(),
    "",
  ],
  [
    "it may be optional",
    {},
    policy("variables.all.team.orValue('') == 'a'", {
      variables: [{ name: "all", expression: "object.metadata.?labels" }],
    }),
    deployment(),
    "policy metadata.labels",
  ],
  [
    "a false condition beats a broken one",
    {},
    policy("false", {
      matchConditions: [
        { name: "a", expression: BROKEN },
        { name: "b", expression: "false" },
      ],
    }),
    deployment(),
    "",
  ],
  [
    "an excluded name",
    {},
    policy("false", { match: { excludeResourceRules: [rule({ resourceNames: ["web"] })] } }),
    deployment(),
    "",
  ],
  ["only updates", {}, policy("false", { rules: rule({ operations: ["UPDATE"] }) }), deployment(), ""],
  ["all subresources", {}, policy("false", { rules: rule({ resources: ["deployments/*"] }) }), deployment(), "policy "],
  ["one subresource", {}, policy("false", { rules: rule({ resources: ["deployments/scale"] }) }), deployment(), ""],
  [
    "an object selector",
    {},
    policy("false", { match: { objectSelector: { matchLabels: { a: "b" } } } }),
    deployment(),
    "",
  ],
  [
    "a namespace selector",
    { tier: "prod" },
    policy("false", { match: { namespaceSelector: { matchLabels: { tier: "prod" } } } }),
    deployment(),
    "policy ",
  ],
  [
    "the Namespace",
    { tier: "prod" },
    policy("namespaceObject.metadata.labels.tier == 'prod' && request.namespace == object.metadata.namespace"),
    deployment(),
    "",
  ],
  [
    "the request",
    {},
    policy("request.operation == 'CREATE' && oldObject == null && request.resource.resource == 'deployments'"),
    deployment(),
    "",
  ],
  [
    "another version",
    {},
    policy("object.apiVersion == 'autoscaling/v1' && object.spec.maxReplicas < 5", onScalers("Equivalent")),
    autoscaler(9),
    "policy spec.maxReplicas",
  ],
  ["not if it must be exact", {}, policy("false", onScalers("Exact")), autoscaler(9), ""],
  [
    "a param",
    {},
    [configMap({ most: "2" }), ...policy(CAPPED, withParams({ name: "caps" }))],
    deployment({ replicas: 3 }),
    "policy spec.replicas",
  ],
  [
    "every selected param",
    {},
    [
      configMap({ most: "5" }),
      configMap({ most: "2" }, { name: "low" }),
      ...policy(CAPPED, withParams({ selector: {} })),
    ],
    deployment({ replicas: 3 }),
    "policy spec.replicas",
  ],
  ["a param that may be missing", {}, policy(CAPPED, withParams({ name: "caps" })), deployment(), ""],
];

/** Each case has a namespace of its own, and its policy holds only there. */
export const CASES = TABLE.map(([name, labels, others, object, said], position) => {
  const namespace = `case-${position}`;
  function placed(each) {
    if (!each.kind.startsWith("Validating")) return { ...each, metadata: { ...each.metadata, namespace } };
    const matchResources = { namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": namespace } } };
    const spec = each.spec.policyName ? { ...each.spec, policyName: namespace, matchResources } : each.spec;
    return { ...each, metadata: { name: namespace }, spec };
  }
  const given = [{ apiVersion: "v1", kind: "Namespace", metadata: { name: namespace, labels } }, ...others.map(placed)];
  return { name, given, object: placed(object), said };
});
