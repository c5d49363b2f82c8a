# Only the two that are named kept count.
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-kept-without-snapshot}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-data}
  volumeSnapshotRef: {namespace: shop, name: kept-without-snapshot}
status: {creationTime: 1772434800000000000, snapshotHandle: snap-kept-without-snapshot, readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: kept-while-snapshot-goes, deletionTimestamp: '2026-03-02T09:50:00Z'}
spec:
  source: {persistentVolumeClaimName: data}
status: {boundVolumeSnapshotContentName: content-kept-while-snapshot-goes, creationTime: '2026-03-02T07:10:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-kept-while-snapshot-goes}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-data}
  volumeSnapshotRef: {namespace: shop, name: kept-while-snapshot-goes}
status: {creationTime: 1772435400000000000, snapshotHandle: snap-kept-while-snapshot-goes, readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-orphan}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Delete
  source: {volumeHandle: vol-data}
  volumeSnapshotRef: {namespace: shop, name: orphan}
status: {creationTime: 1772438400000000000, snapshotHandle: snap-orphan, readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: snapshot-deleting, deletionTimestamp: '2026-03-02T09:50:00Z'}
spec:
  source: {persistentVolumeClaimName: data}
status: {boundVolumeSnapshotContentName: content-snapshot-deleting, creationTime: '2026-03-02T08:10:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-snapshot-deleting}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Delete
  source: {volumeHandle: vol-data}
  volumeSnapshotRef: {namespace: shop, name: snapshot-deleting}
status: {creationTime: 1772439000000000000, snapshotHandle: snap-snapshot-deleting, readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: content-deleting}
spec:
  source: {persistentVolumeClaimName: data}
status: {boundVolumeSnapshotContentName: content-content-deleting, creationTime: '2026-03-02T08:20:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-content-deleting, deletionTimestamp: '2026-03-02T09:50:00Z'}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-data}
  volumeSnapshotRef: {namespace: shop, name: content-deleting}
status: {creationTime: 1772439600000000000, snapshotHandle: snap-content-deleting, readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: bound-elsewhere}
spec:
  source: {persistentVolumeClaimName: data}
status: {boundVolumeSnapshotContentName: other, creationTime: '2026-03-02T08:30:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-bound-elsewhere}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Delete
  source: {volumeHandle: vol-data}
  volumeSnapshotRef: {namespace: shop, name: bound-elsewhere}
status: {creationTime: 1772440200000000000, snapshotHandle: snap-bound-elsewhere, readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: name-reused, uid: new}
spec:
  source: {persistentVolumeClaimName: data}
status: {boundVolumeSnapshotContentName: content-name-reused, creationTime: '2026-03-02T08:40:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-name-reused}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Delete
  source: {volumeHandle: vol-data}
  volumeSnapshotRef: {namespace: shop, name: name-reused, uid: old}
status: {creationTime: 1772440800000000000, snapshotHandle: snap-name-reused, readyToUse: true}
