apiVersion: v1
kind: ConfigMap
metadata: { name: shop }
data: { theme: dark, app.properties: "debug=false\n" }
binaryData: { logo.png: iVBORw== }
---
apiVersion: v1
kind: Secret
metadata: { name: shop }
data: { token: c2FtcGxl }
stringData: { user: shop }
---
apiVersion: v1
kind: Secret
metadata: { name: shop-tls }
type: kubernetes.io/tls
data: { tls.crt: c2FtcGxl }
stringData: { tls.key: sample }
---
apiVersion: v1
kind: ServiceAccount
metadata: { name: shop }
secrets: [{ name: shop }]
imagePullSecrets: [{ name: registry }]
---
apiVersion: v1
kind: Namespace
metadata: { name: shop, labels: { team: web } }
spec: { finalizers: [kubernetes] }
---
apiVersion: v1
kind: Node
metadata: { name: node-1.example.com }
spec: { podCIDRs: [10.1.0.0/24], taints: [{ key: dedicated, value: shop, effect: NoSchedule }] }
status: { capacity: { cpu: "4" }, addresses: [{ type: InternalIP, address: 10.0.0.4 }] }
---
apiVersion: v1
kind: Node
metadata: { name: node-2 }
spec: { podCIDR: 10.2.0.0/24, podCIDRs: [10.2.0.0/24] }
---
apiVersion: v1
kind: LimitRange
metadata: { name: defaults }
spec:
  limits:
    - { type: Container, max: { cpu: "2" }, defaultRequest: { cpu: 100m } }
    - { type: PersistentVolumeClaim, max: { storage: 1Ti } }
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: compute }
spec:
  hard: { pods: "20", requests.cpu: "8" }
  scopes: [NotTerminating]
  scopeSelector: { matchExpressions: [{ scopeName: PriorityClass, operator: In, values: [high] }] }
---
apiVersion: v1
kind: Event
metadata: { name: shop.1 }
involvedObject: { kind: Pod, name: shop, namespace: default }
reason: Started
firstTimestamp: "2025-01-02T03:04:05Z"
---
apiVersion: events.k8s.io/v1
kind: Event
metadata: { name: shop.2 }
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
action: Start
reason: Started
reportingController: example.com/shop
reportingInstance: shop-1
regarding: { kind: Pod, name: shop, namespace: default }
series: { count: 2, lastObservedTime: "2025-01-02T03:05:05.000000Z" }
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: { name: leader }
spec: { holderIdentity: shop-1, leaseDurationSeconds: 15, renewTime: "2025-01-02T03:04:05.000000Z" }
---
apiVersion: coordination.k8s.io/v1beta1
kind: LeaseCandidate
metadata: { name: shop-1 }
spec:
  {
    leaseName: leader,
    binaryVersion: 1.4.0,
    emulationVersion: 1.4.0,
    strategy: OldestEmulationVersion,
    preferredStrategies: [OldestEmulationVersion],
  }
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: high }
value: 1000
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: { name: sandbox }
handler: runsc
overhead: { podFixed: { memory: 64Mi } }
scheduling: { nodeSelector: { sandbox: "yes" }, tolerations: [{ key: sandbox, operator: Exists }] }
---
apiVersion: node.k8s.io/v1alpha1
kind: RuntimeClass
metadata: { name: sandbox }
spec: { runtimeHandler: runsc }
---
apiVersion: internal.apiserver.k8s.io/v1alpha1
kind: StorageVersion
metadata: { name: example.com.widgets }
spec: {}
status: {}
---
apiVersion: storagemigration.k8s.io/v1alpha1
kind: StorageVersionMigration
metadata: { name: secrets }
spec: { resource: { version: v1, resource: secrets } }
