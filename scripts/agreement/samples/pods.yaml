apiVersion: v1
kind: Pod
metadata:
  name: shop
  namespace: default
  labels: { app: shop, example.com/tier: web }
  annotations: { example.com/owner: checkout team }
  finalizers: [example.com/cleanup]
  ownerReferences: [{ apiVersion: apps/v1, kind: ReplicaSet, name: shop, uid: 6f1c0a52-0d51-4a53-9d0c-1b7a4f6d2e11 }]
spec:
  initContainers:
    - { name: migrate, image: shop:1.4, command: [migrate, up] }
  containers:
    - name: web
      image: shop:1.4
      imagePullPolicy: IfNotPresent
      args: [--port, "8080"]
      ports: [{ name: http, containerPort: 8080, protocol: TCP }]
      env:
        - { name: MODE, value: live }
        - { name: NODE, valueFrom: { fieldRef: { fieldPath: spec.nodeName } } }
        - { name: CPUS, valueFrom: { resourceFieldRef: { resource: limits.cpu, divisor: 1m } } }
        - { name: THEME, valueFrom: { configMapKeyRef: { name: shop, key: theme } } }
        - { name: TOKEN, valueFrom: { secretKeyRef: { name: shop, key: token } } }
      envFrom: [{ configMapRef: { name: shop } }, { prefix: DB_, secretRef: { name: database } }]
      resources: { requests: { cpu: 100m, memory: 64Mi }, limits: { memory: 1Gi } }
      resizePolicy: [{ resourceName: cpu, restartPolicy: NotRequired }]
      livenessProbe: { httpGet: { path: /healthz, port: http, httpHeaders: [{ name: Accept, value: text/plain }] } }
      readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 5 }
      startupProbe: { exec: { command: [cat, /ready] } }
      lifecycle: { postStart: { httpGet: { port: 8080 } }, preStop: { exec: { command: [drain] } } }
      securityContext:
        {
          runAsUser: 1000,
          capabilities: { drop: [ALL] },
          seccompProfile: { type: Localhost, localhostProfile: shop.json },
        }
      volumeMounts: [{ name: scratch, mountPath: /tmp, subPath: web }]
      volumeDevices: [{ name: data, devicePath: /dev/data }]
  volumes:
    - { name: scratch, emptyDir: { sizeLimit: 1Gi } }
    - { name: data, persistentVolumeClaim: { claimName: data } }
---
apiVersion: v1
kind: Pod
metadata: { generateName: placed- }
spec:
  containers:
    [{ name: main, image: busybox, livenessProbe: { grpc: { port: 9000 } }, lifecycle: { stopSignal: SIGTERM } }]
  restartPolicy: Never
  dnsPolicy: None
  dnsConfig: { nameservers: [10.0.0.10], searches: [example.com], options: [{ name: ndots, value: "2" }] }
  hostAliases: [{ ip: 10.0.0.7, hostnames: [db.example.com] }]
  imagePullSecrets: [{ name: registry }]
  nodeSelector: { disk: ssd }
  os: { name: linux }
  readinessGates: [{ conditionType: example.com/warm }]
  schedulingGates: [{ name: example.com/quota }]
  securityContext:
    fsGroup: 2000
    supplementalGroups: [3000]
    sysctls: [{ name: net.core.somaxconn, value: "1024" }]
    seccompProfile: { type: RuntimeDefault }
    appArmorProfile: { type: RuntimeDefault }
  tolerations:
    - { key: dedicated, operator: Equal, value: shop, effect: NoSchedule }
    - { operator: Exists, effect: NoExecute, tolerationSeconds: 60 }
  topologySpreadConstraints:
    - { maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: { matchLabels: { app: shop } } }
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions: [{ key: zone, operator: In, values: [north] }]
            matchFields: [{ key: metadata.name, operator: NotIn, values: [node-1] }]
      preferredDuringSchedulingIgnoredDuringExecution:
        - { weight: 10, preference: { matchExpressions: [{ key: cores, operator: Exists }] } }
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 50
          podAffinityTerm:
            topologyKey: kubernetes.io/hostname
            namespaces: [default]
            labelSelector: { matchExpressions: [{ key: app, operator: In, values: [shop] }] }
---
apiVersion: v1
kind: Pod
metadata: { name: mounts }
spec:
  serviceAccountName: shop
  containers:
    - name: main
      image: busybox
      volumeMounts:
        - { name: settings, mountPath: /settings }
        - { name: keys, mountPath: /keys }
  volumes:
    - {
        name: settings,
        configMap: { name: shop, defaultMode: 420, items: [{ key: theme, path: theme.css, mode: 256 }] },
      }
    - { name: keys, secret: { secretName: shop } }
    - { name: logs, hostPath: { path: /var/log, type: Directory } }
    - { name: share, nfs: { server: files.example.com, path: /export } }
    - {
        name: vault,
        csi: { driver: vault.example.com, volumeAttributes: { role: shop }, nodePublishSecretRef: { name: vault } },
      }
    - name: about
      downwardAPI:
        items:
          - { path: labels, fieldRef: { fieldPath: metadata.labels } }
          - { path: memory, resourceFieldRef: { containerName: main, resource: limits.memory } }
    - name: bundle
      projected:
        sources:
          - serviceAccountToken: { path: token, expirationSeconds: 3600 }
          - configMap: { name: shop }
          - secret: { name: shop }
    - name: cache
      ephemeral:
        volumeClaimTemplate:
          metadata: { labels: { use: cache } }
          spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
---
apiVersion: v1
kind: Pod
metadata: { name: disks }
spec:
  serviceAccountName: shop
  containers: [{ name: main, image: busybox }]
  volumes:
    - { name: iscsi, iscsi: { targetPortal: 10.0.0.2:3260, iqn: "iqn.2001-04.com.example:disk", lun: 1 } }
    - { name: fc, fc: { targetWWNs: ["500a0982991b8dc5"], lun: 2 } }
    - { name: rbd, rbd: { monitors: ["10.0.0.3:6789"], image: shop } }
    - { name: cephfs, cephfs: { monitors: ["10.0.0.3:6789"] } }
    - { name: ebs, awsElasticBlockStore: { volumeID: vol-1 } }
    - { name: gce, gcePersistentDisk: { pdName: shop } }
    - { name: azure, azureDisk: { diskName: shop, diskURI: "https://example.com/shop.vhd" } }
    - { name: flocker, flocker: { datasetName: shop } }
    - {
        name: scaleio,
        scaleIO: { gateway: "https://example.com", system: main, volumeName: shop, secretRef: { name: scaleio } },
      }
    - { name: storageos, storageos: { volumeName: shop } }
---
apiVersion: v1
kind: PodTemplate
metadata: { name: worker }
template:
  metadata: { labels: { app: worker } }
  spec: { containers: [{ name: main, image: worker }] }
---
apiVersion: v1
kind: Binding
metadata: { name: unbound }
target: { kind: Node, name: node-1 }
