# A write is on two of three. Two pools on one node are two replicas with one fate.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: spread}
spec: {volumeName: pv-spread}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-spread}
spec:
  capacity: {storage: 10Gi}
  csi: {driver: cstor.csi.openebs.io, volumeHandle: pv-spread}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolume
metadata: {namespace: openebs, name: pv-spread}
spec: {replicationFactor: 3, consistencyFactor: 2}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-spread-0
  labels: {openebs.io/persistent-volume: pv-spread, kubernetes.io/hostname: a1}
spec: {replicaid: id-a1}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-spread-1
  labels: {openebs.io/persistent-volume: pv-spread, kubernetes.io/hostname: host-b1}
spec: {replicaid: id-host-b1}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-spread-2
  labels: {openebs.io/persistent-volume: pv-spread, kubernetes.io/hostname: c1}
spec: {replicaid: id-c1}
status: {phase: Healthy}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: crowded}
spec: {volumeName: pv-crowded}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-crowded}
spec:
  capacity: {storage: 10Gi}
  csi: {driver: cstor.csi.openebs.io, volumeHandle: pv-crowded}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolume
metadata: {namespace: openebs, name: pv-crowded}
spec: {replicationFactor: 3, consistencyFactor: 2}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-crowded-0
  labels: {openebs.io/persistent-volume: pv-crowded, kubernetes.io/hostname: a1}
spec: {replicaid: id-a1}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-crowded-1
  labels: {openebs.io/persistent-volume: pv-crowded, kubernetes.io/hostname: a1}
spec: {replicaid: id-a1}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-crowded-2
  labels: {openebs.io/persistent-volume: pv-crowded, kubernetes.io/hostname: c1}
spec: {replicaid: id-c1}
status: {phase: Healthy}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: single}
spec: {volumeName: pv-single}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-single}
spec:
  capacity: {storage: 10Gi}
  csi: {driver: cstor.csi.openebs.io, volumeHandle: pv-single}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolume
metadata: {namespace: openebs, name: pv-single}
spec: {replicationFactor: 1, consistencyFactor: 1}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-single-0
  labels: {openebs.io/persistent-volume: pv-single, kubernetes.io/hostname: a1}
spec: {replicaid: id-a1}
status: {phase: Healthy}
