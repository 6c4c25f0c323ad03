apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: data }
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  resources: { requests: { storage: 10Gi } }
  selector: { matchLabels: { use: data } }
  dataSource: { kind: PersistentVolumeClaim, name: seed }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: local-1 }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 100Gi }
  local: { path: /mnt/disk }
  nodeAffinity:
    {
      required:
        {
          nodeSelectorTerms: [{ matchExpressions: [{ key: kubernetes.io/hostname, operator: In, values: [node-1] }] }],
        },
    }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: remote-1 }
spec:
  accessModes: [ReadWriteMany]
  capacity: { storage: 1Ti }
  persistentVolumeReclaimPolicy: Retain
  csi: { driver: disk.example.com, volumeHandle: vol-1, nodeStageSecretRef: { name: disk, namespace: default } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: share-1 }
spec: { accessModes: [ReadWriteMany], capacity: { storage: 1Ti }, nfs: { server: files.example.com, path: /export } }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: fast }
provisioner: disk.example.com
parameters: { type: ssd }
volumeBindingMode: WaitForFirstConsumer
allowedTopologies: [{ matchLabelExpressions: [{ key: zone, values: [north] }] }]
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: { name: disk.example.com }
spec:
  {
    fsGroupPolicy: File,
    volumeLifecycleModes: [Persistent],
    tokenRequests: [{ audience: vault, expirationSeconds: 3600 }],
  }
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: { name: node-1 }
spec:
  { drivers: [{ name: disk.example.com, nodeID: one, topologyKeys: [example.com/zone], allocatable: { count: 16 } }] }
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: { name: north }
storageClassName: fast
capacity: 10Ti
nodeTopology: { matchLabels: { zone: north } }
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: { name: remote-1 }
spec: { attacher: disk.example.com, nodeName: node-1, source: { persistentVolumeName: remote-1 } }
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: { name: inline-1 }
spec:
  attacher: disk.example.com
  nodeName: node-1
  source: { inlineVolumeSpec: { accessModes: [ReadWriteOnce], csi: { driver: disk.example.com, volumeHandle: vol-2 } } }
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: { name: quick }
driverName: disk.example.com
parameters: { iops: "5000" }
