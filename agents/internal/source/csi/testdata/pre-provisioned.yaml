# Imports are stamped 09:59. One repeats a known snapshot, and the other proves nothing.
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: original}
spec:
  source: {persistentVolumeClaimName: data}
status: {boundVolumeSnapshotContentName: content-original, creationTime: '2026-03-02T07:00:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-original}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-data}
  volumeSnapshotRef: {namespace: shop, name: original}
status: {creationTime: 1772434800000000000, snapshotHandle: snap-original, readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: import-of-original}
spec:
  source: {volumeSnapshotContentName: content-import-of-original}
status: {boundVolumeSnapshotContentName: content-import-of-original, creationTime: '2026-03-02T09:59:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-import-of-original}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {snapshotHandle: snap-original}
  volumeSnapshotRef: {namespace: shop, name: import-of-original}
status: {creationTime: 1772445540000000000, snapshotHandle: snap-original, readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: import-of-unknown}
spec:
  source: {volumeSnapshotContentName: content-import-of-unknown}
status: {boundVolumeSnapshotContentName: content-import-of-unknown, creationTime: '2026-03-02T09:59:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-import-of-unknown}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {snapshotHandle: snap-elsewhere}
  volumeSnapshotRef: {namespace: shop, name: import-of-unknown}
status: {creationTime: 1772445540000000000, snapshotHandle: snap-elsewhere, readyToUse: true}
