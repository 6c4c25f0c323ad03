apiVersion: scheduling.k8s.io/v1beta1
kind: Workload
metadata: { name: training }
spec:
  controllerRef: { apiGroup: batch, kind: Job, name: training }
  # Each version's own fields are kept, and the others dropped.
  podGroups: [{ name: workers, policy: { gang: { minCount: 2 } } }]
  podGroupTemplates: [{ name: workers, schedulingPolicy: { gang: { minCount: 2 } } }]
---
apiVersion: scheduling.k8s.io/v1alpha3
kind: Workload
metadata: { name: serving }
spec:
  compositePodGroupTemplates:
    - name: model
      schedulingPolicy: { gang: { minGroupCount: 1 } }
      podGroupTemplates: [{ name: shard, schedulingPolicy: { gang: { minCount: 2 } } }]
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: { name: workers }
spec: { schedulingPolicy: { gang: { minCount: 2 } } }
---
apiVersion: scheduling.k8s.io/v1alpha3
kind: CompositePodGroup
metadata: { name: model }
spec: { schedulingPolicy: { basic: {} }, workloadRef: { workloadName: serving, templateName: model } }
---
apiVersion: lifecycle.k8s.io/v1alpha1
kind: Eviction
metadata: { name: shop }
spec: { target: { pod: { name: shop, uid: 6f1c0a52-0d51-4a53-9d0c-1b7a4f6d2e11 } } }
---
apiVersion: lifecycle.k8s.io/v1alpha1
kind: EvictionRequest
metadata: { name: shop }
spec:
  intent: Eviction
  requester: example.com/drain
  target: { pod: { name: shop, uid: 6f1c0a52-0d51-4a53-9d0c-1b7a4f6d2e11 } }
