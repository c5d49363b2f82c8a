# None of these is credited.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: down}
spec: {volumeName: pv-down}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-down}
spec:
  capacity: {storage: 10Gi}
  csi: {driver: cstor.csi.openebs.io, volumeHandle: pv-down}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolume
metadata: {namespace: openebs, name: pv-down}
spec: {replicationFactor: 3, consistencyFactor: 2}
status: {phase: Offline}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-down-0
  labels: {openebs.io/persistent-volume: pv-down, kubernetes.io/hostname: a1}
spec: {replicaid: id-a1}
status: {phase: Healthy}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: sick}
spec: {volumeName: pv-sick}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-sick}
spec:
  capacity: {storage: 10Gi}
  csi: {driver: cstor.csi.openebs.io, volumeHandle: pv-sick}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolume
metadata: {namespace: openebs, name: pv-sick}
spec: {replicationFactor: 3, consistencyFactor: 2}
status: {phase: Degraded}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-sick-0
  labels: {openebs.io/persistent-volume: pv-sick, kubernetes.io/hostname: a1}
spec: {replicaid: id-a1}
status: {phase: Degraded}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-sick-1
  labels: {openebs.io/persistent-volume: pv-sick, kubernetes.io/hostname: c1}
spec: {replicaid: id-c1}
status: {phase: Novel}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: vague}
spec: {volumeName: pv-vague}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-vague}
spec:
  capacity: {storage: 10Gi}
  csi: {driver: cstor.csi.openebs.io, volumeHandle: pv-vague}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolume
metadata: {namespace: openebs, name: pv-vague}
spec: {replicationFactor: 3, consistencyFactor: 0}
status: {phase: Healthy}
---
apiVersion: cstor.openebs.io/v1
kind: CStorVolumeReplica
metadata:
  namespace: openebs
  name: pv-vague-0
  labels: {openebs.io/persistent-volume: pv-vague, kubernetes.io/hostname: a1}
spec: {replicaid: id-a1}
status: {phase: Healthy}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: missing}
spec: {volumeName: pv-missing}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-missing}
spec:
  capacity: {storage: 10Gi}
  csi: {driver: cstor.csi.openebs.io, volumeHandle: pv-missing}
