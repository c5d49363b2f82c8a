# Only a compliance lock counts, after cooling off, and by a class that is as it was at the cut.
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotClass
metadata: {name: compliance, creationTimestamp: '2026-01-01T00:00:00Z', generation: 1}
driver: ebs.csi.aws.com
deletionPolicy: Retain
parameters: {lockMode: compliance, lockDuration: '7', lockCoolOffPeriod: '2'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotClass
metadata: {name: dated, creationTimestamp: '2026-01-01T00:00:00Z', generation: 1}
driver: ebs.csi.aws.com
deletionPolicy: Retain
parameters: {lockMode: compliance, lockExpirationDate: '2027-01-01T00:00:00Z'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotClass
metadata: {name: governance, creationTimestamp: '2026-01-01T00:00:00Z', generation: 1}
driver: ebs.csi.aws.com
deletionPolicy: Retain
parameters: {lockMode: governance, lockDuration: '7'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotClass
metadata: {name: edited, creationTimestamp: '2026-01-01T00:00:00Z', generation: 2}
driver: ebs.csi.aws.com
deletionPolicy: Retain
parameters: {lockMode: compliance, lockDuration: '7'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotClass
metadata: {name: younger, creationTimestamp: '2026-03-02T09:45:00Z', generation: 1}
driver: ebs.csi.aws.com
deletionPolicy: Retain
parameters: {lockMode: compliance, lockDuration: '7'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: locked-for-a-week}
spec:
  source: {persistentVolumeClaimName: data}
status: {boundVolumeSnapshotContentName: content-locked-for-a-week, creationTime: '2026-03-02T07:00:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-locked-for-a-week}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-data}
  volumeSnapshotRef: {namespace: shop, name: locked-for-a-week}
  volumeSnapshotClassName: compliance
status: {creationTime: 1772434800000000000, snapshotHandle: snap-locked-for-a-week, readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: locked-until-2027}
spec:
  source: {persistentVolumeClaimName: data}
status: {boundVolumeSnapshotContentName: content-locked-until-2027, creationTime: '2026-03-02T07:10:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-locked-until-2027}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-data}
  volumeSnapshotRef: {namespace: shop, name: locked-until-2027}
  volumeSnapshotClassName: dated
status: {creationTime: 1772435400000000000, snapshotHandle: snap-locked-until-2027, readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: governance}
spec:
  source: {persistentVolumeClaimName: data}
status: {boundVolumeSnapshotContentName: content-governance, creationTime: '2026-03-02T07:20:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-governance}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-data}
  volumeSnapshotRef: {namespace: shop, name: governance}
  volumeSnapshotClassName: governance
status: {creationTime: 1772436000000000000, snapshotHandle: snap-governance, readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: cooling-off}
spec:
  source: {persistentVolumeClaimName: data}
status: {boundVolumeSnapshotContentName: content-cooling-off, creationTime: '2026-03-02T09:00:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-cooling-off}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-data}
  volumeSnapshotRef: {namespace: shop, name: cooling-off}
  volumeSnapshotClassName: compliance
status: {creationTime: 1772442000000000000, snapshotHandle: snap-cooling-off, readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: class-younger}
spec:
  source: {persistentVolumeClaimName: data}
status: {boundVolumeSnapshotContentName: content-class-younger, creationTime: '2026-03-02T09:10:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-class-younger}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-data}
  volumeSnapshotRef: {namespace: shop, name: class-younger}
  volumeSnapshotClassName: younger
status: {creationTime: 1772442600000000000, snapshotHandle: snap-class-younger, readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: class-edited}
spec:
  source: {persistentVolumeClaimName: data}
status: {boundVolumeSnapshotContentName: content-class-edited, creationTime: '2026-03-02T09:20:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-class-edited}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-data}
  volumeSnapshotRef: {namespace: shop, name: class-edited}
  volumeSnapshotClassName: edited
status: {creationTime: 1772443200000000000, snapshotHandle: snap-class-edited, readyToUse: true}
