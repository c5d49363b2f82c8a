# Snapshots of an earlier claim of the same name count only where the claim was restored from them.
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: of-earlier-data}
spec:
  source: {persistentVolumeClaimName: data}
status: {boundVolumeSnapshotContentName: content-of-earlier-data, creationTime: '2026-03-02T05:00:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-of-earlier-data}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-earlier}
  volumeSnapshotRef: {namespace: shop, name: of-earlier-data}
status: {creationTime: 1772427600000000000, snapshotHandle: snap-of-earlier-data, readyToUse: true}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: restored, creationTimestamp: '2026-03-02T06:00:00Z'}
spec:
  volumeName: pv-restored
  dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: origin}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-restored}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-restored}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: origin, creationTimestamp: '2026-03-02T04:00:00Z'}
spec:
  source: {persistentVolumeClaimName: restored}
status: {boundVolumeSnapshotContentName: content-origin, creationTime: '2026-03-02T04:00:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-origin}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-old}
  volumeSnapshotRef: {namespace: shop, name: origin}
status: {creationTime: 1772424000000000000, snapshotHandle: snap-origin, readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: not-the-origin}
spec:
  source: {persistentVolumeClaimName: restored}
status: {boundVolumeSnapshotContentName: content-not-the-origin, creationTime: '2026-03-02T05:00:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-not-the-origin}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-old}
  volumeSnapshotRef: {namespace: shop, name: not-the-origin}
status: {creationTime: 1772427600000000000, snapshotHandle: snap-not-the-origin, readyToUse: true}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: origin-replaced, creationTimestamp: '2026-03-02T06:00:00Z'}
spec:
  volumeName: pv-origin-replaced
  dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-origin-replaced}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-origin-replaced}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: nightly, creationTimestamp: '2026-03-02T09:00:00Z'}
spec:
  source: {persistentVolumeClaimName: other}
status: {boundVolumeSnapshotContentName: content-nightly, creationTime: '2026-03-02T09:00:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-nightly}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-other}
  volumeSnapshotRef: {namespace: shop, name: nightly}
status: {creationTime: 1772442000000000000, snapshotHandle: snap-nightly, readyToUse: true}
