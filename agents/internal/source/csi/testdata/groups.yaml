# Members of a group share its cut, whatever their own times say.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: wal}
spec:
  volumeName: pv-wal
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-wal}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-wal}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}
---
apiVersion: groupsnapshot.storage.k8s.io/v1beta2
kind: VolumeGroupSnapshot
metadata: {namespace: shop, name: both}
spec:
  source: {selector: {matchLabels: {app: db}}}
status: {creationTime: '2026-03-02T08:00:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: data-member}
spec:
  source: {persistentVolumeClaimName: ''}
status: {boundVolumeSnapshotContentName: content-data-member, creationTime: '2026-03-02T08:01:00Z', readyToUse: true, volumeGroupSnapshotName: both}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-data-member}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-data}
  volumeSnapshotRef: {namespace: shop, name: data-member}
status: {creationTime: 1772438460000000000, snapshotHandle: snap-data-member, readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: wal-member}
spec:
  source: {persistentVolumeClaimName: ''}
status: {boundVolumeSnapshotContentName: content-wal-member, creationTime: '2026-03-02T08:02:00Z', readyToUse: true, volumeGroupSnapshotName: both}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-wal-member}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-wal}
  volumeSnapshotRef: {namespace: shop, name: wal-member}
status: {creationTime: 1772438520000000000, snapshotHandle: snap-wal-member, readyToUse: true}
---
apiVersion: groupsnapshot.storage.k8s.io/v1beta1
kind: VolumeGroupSnapshotContent
metadata: {name: older}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {volumeHandles: [vol-wal]}
  volumeGroupSnapshotRef: {namespace: shop, name: older}
status: {creationTime: '2026-03-02T07:00:00Z', readyToUse: true, volumeSnapshotHandlePairList: [{snapshotHandle: snap-member, volumeHandle: vol-wal}]}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: member-by-handle}
spec:
  source: {volumeSnapshotContentName: content-member-by-handle}
status: {boundVolumeSnapshotContentName: content-member-by-handle, creationTime: '2026-03-02T09:59:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-member-by-handle}
spec:
  driver: ebs.csi.aws.com
  deletionPolicy: Retain
  source: {snapshotHandle: snap-member}
  volumeSnapshotRef: {namespace: shop, name: member-by-handle}
status: {creationTime: 1772445540000000000, snapshotHandle: snap-member, readyToUse: true}
