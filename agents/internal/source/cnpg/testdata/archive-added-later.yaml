# The spec was last edited at 02:30, so the log that the first backup needs may have been thrown away.
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {namespace: shop, name: orders, uid: uid-orders, generation: 2, creationTimestamp: '2026-03-01T00:00:00Z', managedFields: [{manager: kubectl, operation: Update, time: '2026-03-02T02:30:00Z', fieldsV1: {'f:spec': {}}}]}
spec: {instances: 3, backup: {retentionPolicy: '6m', barmanObjectStore: {destinationPath: 's3://backups/pg'}}}
status: {currentPrimary: orders-1, currentPrimaryTimestamp: '2026-03-01T00:00:00Z', timelineID: 1, systemID: '7001', instanceNames: [orders-1, orders-2, orders-3], conditions: [{type: ContinuousArchiving, status: 'True', reason: Archiving, message: '', lastTransitionTime: '2026-03-01T00:00:00Z'}]}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {namespace: shop, name: before, creationTimestamp: '2026-03-02T02:00:00Z'}
spec: {cluster: {name: orders}, method: volumeSnapshot}
status: {phase: completed, startedAt: '2026-03-02T02:00:00Z', stoppedAt: '2026-03-02T02:10:00Z', instanceID: {podName: orders-1}, beginWal: '000000010000000000000010', endWal: '000000010000000000000011', online: true, snapshotBackupStatus: {elements: [{name: before, type: PG_DATA}, {name: before-wal, type: PG_WAL}]}}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: before}
spec: {source: {persistentVolumeClaimName: orders-1}}
status: {boundVolumeSnapshotContentName: content-before, readyToUse: true, creationTime: '2026-03-02T02:01:00Z'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-before}
spec: {deletionPolicy: Delete, driver: ebs.csi.aws.com, source: {volumeHandle: vol-orders-1}, volumeSnapshotRef: {namespace: shop, name: before}}
status: {readyToUse: true, creationTime: 1772416860000000000, snapshotHandle: snap-before}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: before-wal}
spec: {source: {persistentVolumeClaimName: orders-1-wal}}
status: {boundVolumeSnapshotContentName: content-before-wal, readyToUse: true, creationTime: '2026-03-02T02:03:00Z'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-before-wal}
spec: {deletionPolicy: Delete, driver: ebs.csi.aws.com, source: {volumeHandle: vol-orders-1-wal}, volumeSnapshotRef: {namespace: shop, name: before-wal}}
status: {readyToUse: true, creationTime: 1772416980000000000, snapshotHandle: snap-before-wal}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {namespace: shop, name: after, creationTimestamp: '2026-03-02T03:00:00Z'}
spec: {cluster: {name: orders}, method: volumeSnapshot}
status: {phase: completed, startedAt: '2026-03-02T03:00:00Z', stoppedAt: '2026-03-02T03:10:00Z', instanceID: {podName: orders-1}, beginWal: '000000010000000000000010', endWal: '000000010000000000000011', online: true, snapshotBackupStatus: {elements: [{name: after, type: PG_DATA}, {name: after-wal, type: PG_WAL}]}}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: after}
spec: {source: {persistentVolumeClaimName: orders-1}}
status: {boundVolumeSnapshotContentName: content-after, readyToUse: true, creationTime: '2026-03-02T03:01:00Z'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-after}
spec: {deletionPolicy: Delete, driver: ebs.csi.aws.com, source: {volumeHandle: vol-orders-1}, volumeSnapshotRef: {namespace: shop, name: after}}
status: {readyToUse: true, creationTime: 1772420460000000000, snapshotHandle: snap-after}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: after-wal}
spec: {source: {persistentVolumeClaimName: orders-1-wal}}
status: {boundVolumeSnapshotContentName: content-after-wal, readyToUse: true, creationTime: '2026-03-02T03:03:00Z'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-after-wal}
spec: {deletionPolicy: Delete, driver: ebs.csi.aws.com, source: {volumeHandle: vol-orders-1-wal}, volumeSnapshotRef: {namespace: shop, name: after-wal}}
status: {readyToUse: true, creationTime: 1772420580000000000, snapshotHandle: snap-after-wal}
