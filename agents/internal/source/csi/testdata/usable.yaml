# The data time is the cut, and only a snapshot that is ready is usable.
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: uploaded-by-0720, creationTimestamp: '2026-03-02T09:59:00Z'}
spec:
  source: {persistentVolumeClaimName: data}
status: {boundVolumeSnapshotContentName: content-uploaded-by-0720, creationTime: '2026-03-02T07:00:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-uploaded-by-0720, managedFields: [{manager: csi-snapshotter, subresource: status, time: '2026-03-02T07:20:00Z'}, {manager: kubectl, time: '2026-03-02T09:00:00Z'}]}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Delete
  source: {volumeHandle: vol-data}
  volumeSnapshotRef: {namespace: shop, name: uploaded-by-0720}
status: {creationTime: 1772434800000000000, snapshotHandle: snap-uploaded-by-0720, readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: uploading}
spec:
  source: {persistentVolumeClaimName: data}
status: {boundVolumeSnapshotContentName: content-uploading, creationTime: '2026-03-02T09:00:00Z', readyToUse: false}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-uploading}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-data}
  volumeSnapshotRef: {namespace: shop, name: uploading}
status: {creationTime: 1772442000000000000, snapshotHandle: snap-uploading, readyToUse: false}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: readiness-absent}
spec:
  source: {persistentVolumeClaimName: data}
status: {boundVolumeSnapshotContentName: content-readiness-absent, creationTime: '2026-03-02T09:10:00Z'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-readiness-absent}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-data}
  volumeSnapshotRef: {namespace: shop, name: readiness-absent}
status: {creationTime: 1772442600000000000, snapshotHandle: snap-readiness-absent}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: undated}
spec:
  source: {persistentVolumeClaimName: data}
status: {boundVolumeSnapshotContentName: content-undated, readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-undated}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-data}
  volumeSnapshotRef: {namespace: shop, name: undated}
status: {snapshotHandle: snap-undated, readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: failed, creationTimestamp: '2026-03-02T09:30:00Z'}
spec:
  source: {persistentVolumeClaimName: data}
status: {readyToUse: false, error: {message: private}}
