apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: { name: policy }
webhooks:
  - name: check.policy.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: { service: { namespace: default, name: policy, port: 8443 }, caBundle: c2FtcGxl }
    namespaceSelector: { matchExpressions: [{ key: team, operator: Exists }] }
    matchConditions: [{ name: named, expression: "has(object.metadata.name)" }]
    rules: [{ apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments], scope: Namespaced }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: { name: defaults }
webhooks:
  - {
      name: fill.defaults.example.com,
      admissionReviewVersions: [v1],
      sideEffects: NoneOnDryRun,
      clientConfig: { url: "https://example.com/fill" },
    }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: replicas }
spec:
  paramKind: { apiVersion: v1, kind: ConfigMap }
  matchConstraints:
    { resourceRules: [{ apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments] }] }
  variables: [{ name: most, expression: "5" }]
  validations: [{ expression: "object.spec.replicas < 6", reason: Invalid }]
  auditAnnotations: [{ key: seen, valueExpression: "'yes'" }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: replicas }
spec: { policyName: replicas, validationActions: [Deny], paramRef: { name: limits, parameterNotFoundAction: Deny } }
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata: { name: label }
spec:
  reinvocationPolicy: Never
  matchConstraints: { resourceRules: [{ apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods] }] }
  mutations: [{ patchType: ApplyConfiguration, applyConfiguration: { expression: "Object{}" } }]
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata: { name: label }
spec: { policyName: label, paramRef: { selector: {}, parameterNotFoundAction: Allow } }
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: { name: v1.metrics.example.com }
spec:
  {
    group: metrics.example.com,
    version: v1,
    groupPriorityMinimum: 100,
    versionPriority: 10,
    service: { namespace: default, name: metrics },
  }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: widgets.example.com }
spec:
  group: example.com
  scope: Namespaced
  names: { plural: widgets, kind: Widget, shortNames: [wd], categories: [shop] }
  conversion:
    {
      strategy: Webhook,
      webhook: { conversionReviewVersions: [v1], clientConfig: { service: { namespace: default, name: widgets } } },
    }
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns: [{ name: Size, type: integer, jsonPath: .spec.size }]
      subresources: { status: {}, scale: { specReplicasPath: .spec.size, statusReplicasPath: .status.size } }
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-validations: [{ rule: "self.size > 0" }]
              properties: { size: { type: integer }, tags: { type: array, items: { type: string } } }
    - { name: v1beta1, served: false, storage: false, schema: { openAPIV3Schema: { type: object } } }
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: { name: gpu.example.com }
spec:
  selectors: [{ cel: { expression: "device.driver == 'gpu.example.com'" } }]
  config: [{ opaque: { driver: gpu.example.com, parameters: { mode: shared } } }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: { name: gpu }
spec:
  # Each version's own fields are kept, and the others dropped.
  resourceClassName: gpu
  devices:
    requests: [{ name: gpu, deviceClassName: gpu.example.com, exactly: { deviceClassName: gpu.example.com, count: 2 } }]
    constraints: [{ requests: [gpu], matchAttribute: example.com/numa }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: { name: gpu }
spec:
  metadata: { labels: { use: training } }
  spec:
    resourceClassName: gpu
    devices:
      { requests: [{ name: gpu, deviceClassName: gpu.example.com, exactly: { deviceClassName: gpu.example.com } }] }
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: node-1-gpu }
driverName: gpu.example.com
nodeName: node-1
namedResources: { instances: [{ name: gpu-0 }] }
spec:
  driver: gpu.example.com
  nodeName: node-1
  pool: { name: node-1, generation: 1, resourceSliceCount: 1 }
  devices:
    - name: gpu-0
      attributes: { model: { string: large } }
      capacity: { memory: { value: 80Gi } }
      basic: { attributes: { model: { string: large } } }
---
apiVersion: resource.k8s.io/v1alpha3
kind: DeviceTaintRule
metadata: { name: broken }
spec: { deviceSelector: { driver: gpu.example.com }, taint: { key: example.com/broken, effect: NoSchedule } }
---
apiVersion: resource.k8s.io/v1alpha2
kind: ResourceClass
metadata: { name: gpu }
driverName: gpu.example.com
---
apiVersion: resource.k8s.io/v1alpha2
kind: ResourceClassParameters
metadata: { name: gpu }
---
apiVersion: resource.k8s.io/v1alpha2
kind: ResourceClaimParameters
metadata: { name: gpu }
driverRequests: [{ driverName: gpu.example.com, requests: [{ namedResources: { selector: "true" } }] }]
---
apiVersion: resource.k8s.io/v1alpha2
kind: PodSchedulingContext
metadata: { name: shop }
spec: { potentialNodes: [node-1] }
---
apiVersion: certificates.k8s.io/v1beta1
kind: PodCertificateRequest
metadata: { name: shop }
spec:
  signerName: example.com/internal
  podName: shop
  podUID: 6f1c0a52-0d51-4a53-9d0c-1b7a4f6d2e11
  serviceAccountName: shop
  serviceAccountUID: 6f1c0a52-0d51-4a53-9d0c-1b7a4f6d2e12
  nodeName: node-1
  nodeUID: 6f1c0a52-0d51-4a53-9d0c-1b7a4f6d2e13
  pkixPublicKey: MCowBQYDK2VwAyEAv7LSpbMvNZRGTmbjFUF7XKrFvM9Ra9AnzCORMkz60G4=
  proofOfPossession: qYVCQj02FbT3CbMflrXb5l0k382jVJABmbQU/689vm4bJN6cKB++aYaSFZKvcsRdnr01Ilrkg/UqBfgBuCeaDQ==
---
apiVersion: certificates.k8s.io/v1
kind: PodCertificateRequest
metadata: { name: shop }
spec:
  signerName: example.com/internal
  podName: shop
  podUID: 6f1c0a52-0d51-4a53-9d0c-1b7a4f6d2e11
  serviceAccountName: shop
  serviceAccountUID: 6f1c0a52-0d51-4a53-9d0c-1b7a4f6d2e12
  nodeName: node-1
  nodeUID: 6f1c0a52-0d51-4a53-9d0c-1b7a4f6d2e13
  stubPKCS10Request: MH8wMwIBADAAMCowBQYDK2VwAyEAk5gZOWZehPrdujB8AYgJoXi1oFZCs5RwsXuCRSqG8zygADAFBgMrZXADQQCz0QEXOQa2tzAX0Eu+BDuj7b7Z91DxFMohZXFNatGMrvaeeybu2FWHfWAf7IipMDImxDTZDmyMp3leppEVMlMJ
---
apiVersion: resource.k8s.io/v1alpha3
kind: ResourcePoolStatusRequest
metadata: { name: gpus }
spec: { driver: gpu.example.com, poolName: node-1, limit: 10 }
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: shared-gpu }
driverName: gpu.example.com
namedResources: { instances: [{ name: gpu-0 }] }
spec:
  driver: gpu.example.com
  allNodes: true
  pool: { name: shared, generation: 1, resourceSliceCount: 1 }
  devices:
    - name: gpu-0
      allowMultipleAllocations: true
      capacity: { memory: { value: 80Gi, requestPolicy: { default: 1Gi, validRange: { min: 1Gi } } } }
      basic: {}
