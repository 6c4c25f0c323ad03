// Kustomizations that build beside FILES. Together they have every field of the schema that can be used offline.

const deployment = {
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name: "web", annotations: { tier: "a-b" } },
  spec: { template: { spec: { containers: [{ name: "web", image: "web:1", args: ["$(NAME)"] }] } } },
};
const patch = { apiVersion: "apps/v1", kind: "Deployment", metadata: { name: "web" }, spec: { replicas: 2 } };
const transformer = { apiVersion: "builtin", kind: "AnnotationsTransformer", metadata: { name: "a" } };

export const FILES = {
  "web.yaml": deployment,
  "patch.yaml": patch,
  "empty.yaml": {},
  "transformer.yaml": transformer,
  "settings.env": "A=b\n",
  "component/kustomization.yaml": { kind: "Component", namePrefix: "c-" },
  "charts/web/Chart.yaml": { apiVersion: "v2", name: "web", version: "1.0.0" },
  "charts/web/values.yaml": { a: 1 },
  "charts/web/templates/web.yaml": deployment,
};

const resources = ["web.yaml"];
const target = { group: "apps", version: "v1", kind: "Deployment", name: "web" };
const operations = JSON.stringify([{ op: "add", path: "/spec/replicas", value: 3 }]);
const options = { labels: { a: "b" }, annotations: { a: "b" }, disableNameSuffixHash: true, immutable: true };
const field = "metadata.annotations.tier";

export const SAMPLES: Record<string, unknown>[] = [
  {
    apiVersion: "kustomize.config.k8s.io/v1beta1",
    kind: "Kustomization",
    metadata: { name: "a", namespace: "a", labels: { a: "b" }, annotations: { a: "b" } },
    resources,
    components: ["component"],
    namespace: "a",
    namePrefix: "a-",
    nameSuffix: "-a",
    commonAnnotations: { a: "b" },
    buildMetadata: ["originAnnotations"],
  },
  {
    apiVersion: "kustomize.config.k8s.io/v1alpha1",
    kind: "Component",
    resources,
    labels: [
      { pairs: { a: "b" }, includeSelectors: true, fields: [{ kind: "Deployment", path: "spec/a", create: true }] },
    ],
    images: [{ name: "web", newName: "a", newTag: "2" }],
    replicas: [{ name: "web", count: 2 }],
  },
  {
    resources,
    patches: [{ path: "patch.yaml" }, { patch: operations, target, options: { allowNameChange: true } }],
    sortOptions: { order: "legacy", legacySortOptions: { orderFirst: ["Service"], orderLast: ["Job"] } },
    configurations: ["empty.yaml"],
    transformers: ["transformer.yaml"],
  },
  {
    configMapGenerator: [{ name: "a", behavior: "create", literals: ["a=b"], files: ["web.yaml"], options }],
    secretGenerator: [{ name: "a", namespace: "a", type: "Opaque", envs: ["settings.env"] }],
    generatorOptions: options,
  },
  {
    resources,
    replacements: [
      {
        source: { ...target, fieldPath: field, options: { delimiter: "-", index: 0 } },
        targets: [{ select: target, reject: [{ name: "a" }], fieldPaths: [field], options: { create: true } }],
      },
      { sourceValue: "a", targets: [{ select: { kind: "Deployment" }, fieldPaths: [field] }] },
    ],
  },
  {
    bases: resources,
    commonLabels: { a: "b" },
    imageTags: [{ name: "web", newTag: "2" }],
    patchesStrategicMerge: ["patch.yaml"],
    patchesJson6902: [{ patch: operations, target }],
    vars: [{ name: "NAME", objref: { apiVersion: "apps/v1", kind: "Deployment", name: "web" } }],
  },
  {
    helmGlobals: { chartHome: "charts" },
    helmCharts: [{ name: "web", releaseName: "a", valuesInline: { a: 2 }, valuesMerge: "merge", includeCRDs: true }],
  },
  { helmChartInflationGenerator: [{ chartName: "web", releaseName: "a" }] },
];
