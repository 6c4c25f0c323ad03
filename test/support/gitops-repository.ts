// A small Flux repository in which few files are complete by themselves.

const fluxKustomization = (name, path, more = "") => `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: ${name}
  namespace: flux-system
spec:
  interval: 1h
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ${path}
${more}`;

const cluster = (name, replicas, patches = "") => ({
  [`clusters/${name}/flux-system/kustomization.yaml`]: "resources: [sync.yaml]\n",
  [`clusters/${name}/flux-system/sync.yaml`]: fluxKustomization("flux-system", `./clusters/${name}`),
  [`clusters/${name}/apps.yaml`]: fluxKustomization(
    "apps",
    `./apps/${name}`,
    `  components: [../components/probe]
  postBuild:
    substituteFrom: [{kind: ConfigMap, name: settings}, {kind: Secret, name: made-by-hand}]
${patches}`,
  ),
  [`clusters/${name}/settings.yaml`]: `apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: flux-system}
data:
  REPLICAS: "${replicas}"
`,
});

const HISTORY_PATCH = `  patches:
    - target: {kind: Deployment}
      patch: |
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: any}
        spec:
          revisionHistoryLimit: 3
`;

export const REPOSITORY: Record<string, string> = {
  ...cluster("prod", 3, HISTORY_PATCH),
  ...cluster("staging", 1),
  "apps/base/kustomization.yaml": `resources: [web.yaml, service.yaml]
labels:
  - pairs: {app: web}
    includeSelectors: true
`,
  "apps/base/web.yaml": `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: \${REPLICAS}
  template:
    spec:
      containers:
        - name: web
          image: registry.example.com/web:1
          imagePullPolicy: Always
          ports:
            - containerPort: \${PORT_THAT_ONLY_THE_CLUSTER_KNOWS}
`,
  "apps/base/service.yaml": `apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  ports:
    - port: \${PORT:=80}
      targetPort: 8080
`,
  "apps/components/probe/kustomization.yaml": `apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        template:
          spec:
            containers:
              - name: web
                livenessProbe:
                  tcpSocket: {port: 8080}
                  periodSeconds: 5
`,
  "apps/prod/kustomization.yaml": `namespace: prod
resources: [../base, secret.yaml, shop.yaml]
patches:
  - path: resources.yaml
  - target: {kind: Deployment}
    patch: |-
      - op: add
        path: /spec/minReadySeconds
        value: 30
`,
  "apps/prod/resources.yaml": `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  template:
    spec:
      containers:
        - name: web
          resources:
            limits:
              memory: 1Gi
`,
  "apps/prod/secret.yaml": `apiVersion: v1
kind: Secret
metadata: {name: db}
data:
  password: ENC[AES256_GCM,data:AAAA,iv:AAAA,tag:AAAA,type:str]
sops: {version: 3.9.0}
`,
  "apps/prod/shop.yaml": `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: shop}
spec:
  interval: 1h
  chart:
    spec:
      chart: ./charts/shop
      sourceRef: {kind: GitRepository, name: flux-system}
  values: {greeting: hello}
`,
  "apps/staging/kustomization.yaml": `namespace: staging
nameSuffix: -next
resources: [../base]
labels:
  - pairs:
      stage: staging
configMapGenerator:
  - name: flags
    literals: [a=b]
`,
  "charts/shop/Chart.yaml": "apiVersion: v2\nname: shop\nversion: 0.1.0\n",
  "charts/shop/values.yaml": `service:
  sessionAffinity: None
  ports: [{port: 80}]
`,
  "charts/shop/templates/settings.yaml": `apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
{{- if true }}
data:
  greeting: {{ required "a greeting is needed" .Values.greeting }}
{{- end }}
`,
  "charts/shop/templates/service.yaml": `apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
spec:
  {{- toYaml .Values.service | nindent 2 }}
`,
  "loose/account.yaml": `apiVersion: v1
kind: ServiceAccount
metadata: {name: robot}
automountServiceAccountToken: false
`,
  "loose/widget.yaml": "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: one}\nspec: {}\n",
};
