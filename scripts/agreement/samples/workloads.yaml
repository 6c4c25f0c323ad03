apiVersion: apps/v1
kind: Deployment
metadata: { name: shop, labels: { app: shop } }
spec:
  replicas: 3
  strategy: { type: RollingUpdate, rollingUpdate: { maxSurge: 25%, maxUnavailable: 1 } }
  selector: { matchLabels: { app: shop } }
  template:
    metadata: { labels: { app: shop }, annotations: { example.com/scrape: "true" } }
    spec:
      containers:
        - name: web
          image: shop:1.4
          ports: [{ containerPort: 8080 }]
          resources: { limits: { cpu: "1", memory: 256Mi } }
status:
  conditions: [{ type: Available, status: "True", lastTransitionTime: "2025-01-02T03:04:05Z" }]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: agent }
spec:
  updateStrategy: { rollingUpdate: { maxUnavailable: 10% } }
  selector: { matchExpressions: [{ key: app, operator: Exists }] }
  template:
    metadata: { labels: { app: agent } }
    spec: { hostNetwork: true, containers: [{ name: agent, image: agent, securityContext: { privileged: true } }] }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: database }
spec:
  serviceName: database
  updateStrategy: { type: RollingUpdate, rollingUpdate: { partition: 1 } }
  persistentVolumeClaimRetentionPolicy: { whenDeleted: Delete }
  ordinals: { start: 1 }
  selector: { matchLabels: { app: database } }
  template:
    metadata: { labels: { app: database } }
    spec: { containers: [{ name: main, image: postgres, volumeMounts: [{ name: data, mountPath: /data }] }] }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 10Gi } } }
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: { name: shop-1 }
spec:
  selector: { matchLabels: { app: shop } }
  template: { metadata: { labels: { app: shop } }, spec: { containers: [{ name: web, image: shop }] } }
---
apiVersion: v1
kind: ReplicationController
metadata: { name: legacy }
spec:
  selector: { app: legacy }
  template: { metadata: { labels: { app: legacy } }, spec: { containers: [{ name: web, image: legacy }] } }
---
apiVersion: apps/v1
kind: ControllerRevision
metadata: { name: agent-1 }
revision: 1
data: { spec: { anything: true } }
---
apiVersion: batch/v1
kind: Job
metadata: { name: report }
spec:
  completions: 4
  completionMode: Indexed
  successPolicy: { rules: [{ succeededCount: 2 }] }
  podFailurePolicy:
    rules:
      - { action: FailJob, onExitCodes: { operator: In, values: [42] } }
      - { action: Ignore, onPodConditions: [{ type: DisruptionTarget, status: "True" }] }
  template: { spec: { restartPolicy: Never, containers: [{ name: main, image: report }] } }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: backup }
spec:
  schedule: 30 2 * * 1-5
  concurrencyPolicy: Forbid
  jobTemplate:
    metadata: { labels: { app: backup } }
    spec:
      template: { spec: { restartPolicy: OnFailure, containers: [{ name: main, image: backup }] } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: shop }
spec: { minAvailable: 50%, selector: { matchLabels: { app: shop } } }
---
apiVersion: policy/v1beta1
kind: PodSecurityPolicy
metadata: { name: restricted }
spec:
  seLinux: { rule: RunAsAny }
  runAsUser: { rule: MustRunAs, ranges: [{ min: 1000, max: 2000 }] }
  fsGroup: { rule: RunAsAny }
  supplementalGroups: { rule: RunAsAny }
  hostPorts: [{ min: 0, max: 80 }]
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: { name: shop }
spec:
  {
    scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: shop },
    maxReplicas: 9,
    targetCPUUtilizationPercentage: 70,
  }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: shop }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: shop }
  maxReplicas: 9
  behavior: { scaleDown: { stabilizationWindowSeconds: 120, policies: [{ type: Pods, value: 1, periodSeconds: 60 }] } }
  metrics:
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 70 } } }
    - {
        type: ContainerResource,
        containerResource: { name: memory, container: web, target: { type: AverageValue, averageValue: 1Gi } },
      }
    - { type: Pods, pods: { metric: { name: requests }, target: { type: AverageValue, averageValue: "50" } } }
    - type: Object
      object:
        {
          describedObject: { apiVersion: v1, kind: Service, name: shop },
          metric: { name: hits },
          target: { type: Value, value: 2k },
        }
    - type: External
      external:
        metric:
          {
            name: backlog,
            selector: { matchLabels: { queue: orders }, matchExpressions: [{ key: region, operator: Exists }] },
          }
        target: { type: Value, value: "30" }
---
apiVersion: autoscaling/v2beta1
kind: HorizontalPodAutoscaler
metadata: { name: shop }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: shop }
  maxReplicas: 9
  metrics:
    - { type: Resource, resource: { name: cpu, targetAverageUtilization: 70 } }
    - {
        type: External,
        external: { metricName: backlog, metricSelector: { matchLabels: { queue: orders } }, targetValue: "30" },
      }
---
apiVersion: batch/v1
kind: Job
metadata: { name: once }
spec:
  template:
    spec:
      restartPolicy: OnFailure
      containers: [{ name: main, image: once }]
