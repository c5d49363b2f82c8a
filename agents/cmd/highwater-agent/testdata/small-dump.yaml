# As someone would type it: no Namespace, no classes, and a pod that names no owner.
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: orders, namespace: shop, annotations: { highwater.dev/rpo: 1h } }
spec: { volumeClaimTemplates: [{ metadata: { name: data } }] }
---
apiVersion: v1
kind: Pod
metadata: { name: orders-0, namespace: shop }
spec: { nodeName: n1, volumes: [{ name: data, persistentVolumeClaim: { claimName: data-orders-0 } }] }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: data-orders-0, namespace: shop }
spec: { volumeName: disk }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: disk }
spec: { csi: { driver: ebs.csi.aws.com, volumeHandle: vol-1 } }
---
apiVersion: v1
kind: Node
metadata: { name: n1, labels: { topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1 } }
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: { name: hourly, namespace: shop }
spec: { source: { persistentVolumeClaimName: data-orders-0 } }
status: { boundVolumeSnapshotContentName: content, readyToUse: true, creationTime: 2026-03-02T09:55:00Z }
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: { name: content }
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Delete
  source: { volumeHandle: vol-1 }
  volumeSnapshotRef: { name: hourly, namespace: shop }
status: { readyToUse: true, snapshotHandle: snap-1 }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: cache, namespace: shop }
spec:
  template:
    spec:
      containers: [{ volumeMounts: [{ name: data }] }]
      volumes: [{ name: data, hostPath: { path: /srv/cache } }]
---
apiVersion: v1
kind: Pod
metadata: { name: cache-0, namespace: shop, ownerReferences: [{ kind: StatefulSet, name: cache, controller: true }] }
spec:
  nodeName: n1
  containers: [{ volumeMounts: [{ name: data }] }]
  volumes: [{ name: data, hostPath: { path: /srv/cache } }]
---
# Every real cluster has such pods, whose controllers nobody thinks of dumping.
apiVersion: v1
kind: Pod
metadata:
  name: coredns-abc-1
  namespace: kube-system
  labels: { pod-template-hash: abc }
  ownerReferences: [{ kind: ReplicaSet, name: coredns-abc, controller: true }]
