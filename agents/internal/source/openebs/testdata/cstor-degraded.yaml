# A rebuilding replica acknowledges writes, and an offline one does not. One on a dead node still says Healthy.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: offline}
spec: {volumeName: pv-offline}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-offline}
spec:
  capacity: {storage: 10Gi}
  csi: {driver: cstor.csi.openebs.io, volumeHandle: pv-offline}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolume
metadata: {namespace: openebs, name: pv-offline}
spec: {replicationFactor: 3, consistencyFactor: 2}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-offline-0
  labels: {openebs.io/persistent-volume: pv-offline, kubernetes.io/hostname: a1}
spec: {replicaid: id-a1}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-offline-1
  labels: {openebs.io/persistent-volume: pv-offline, kubernetes.io/hostname: host-b1}
spec: {replicaid: id-host-b1}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-offline-2
  labels: {openebs.io/persistent-volume: pv-offline, kubernetes.io/hostname: c1}
spec: {replicaid: id-c1}
status: {phase: Offline}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: rebuilding}
spec: {volumeName: pv-rebuilding}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-rebuilding}
spec:
  capacity: {storage: 10Gi}
  csi: {driver: cstor.csi.openebs.io, volumeHandle: pv-rebuilding}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolume
metadata: {namespace: openebs, name: pv-rebuilding}
spec: {replicationFactor: 3, consistencyFactor: 2}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-rebuilding-0
  labels: {openebs.io/persistent-volume: pv-rebuilding, kubernetes.io/hostname: a1}
spec: {replicaid: id-a1}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-rebuilding-1
  labels: {openebs.io/persistent-volume: pv-rebuilding, kubernetes.io/hostname: host-b1}
spec: {replicaid: id-host-b1}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-rebuilding-2
  labels: {openebs.io/persistent-volume: pv-rebuilding, kubernetes.io/hostname: c1}
spec: {replicaid: id-c1}
status: {phase: Rebuilding}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: stale}
spec: {volumeName: pv-stale}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-stale}
spec:
  capacity: {storage: 10Gi}
  csi: {driver: cstor.csi.openebs.io, volumeHandle: pv-stale}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolume
metadata: {namespace: openebs, name: pv-stale}
spec: {replicationFactor: 3, consistencyFactor: 2}
status: {phase: Healthy, replicaStatuses: [{replicaId: id-a1, mode: Healthy}, {replicaId: id-host-b1, mode: Healthy}]}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-stale-0
  labels: {openebs.io/persistent-volume: pv-stale, kubernetes.io/hostname: a1}
spec: {replicaid: id-a1}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-stale-1
  labels: {openebs.io/persistent-volume: pv-stale, kubernetes.io/hostname: host-b1}
spec: {replicaid: id-host-b1}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-stale-2
  labels: {openebs.io/persistent-volume: pv-stale, kubernetes.io/hostname: c1}
spec: {replicaid: id-c1}
status: {phase: Healthy}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: removed-node}
spec: {volumeName: pv-removed-node}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-removed-node}
spec:
  capacity: {storage: 10Gi}
  csi: {driver: cstor.csi.openebs.io, volumeHandle: pv-removed-node}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolume
metadata: {namespace: openebs, name: pv-removed-node}
spec: {replicationFactor: 3, consistencyFactor: 2}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-removed-node-0
  labels: {openebs.io/persistent-volume: pv-removed-node, kubernetes.io/hostname: a1}
spec: {replicaid: id-a1}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-removed-node-1
  labels: {openebs.io/persistent-volume: pv-removed-node, kubernetes.io/hostname: host-b1}
spec: {replicaid: id-host-b1}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-removed-node-2
  labels: {openebs.io/persistent-volume: pv-removed-node, kubernetes.io/hostname: gone}
spec: {replicaid: id-gone}
status: {phase: Healthy}
