# With an archive: online backups of the primary and a standby, and one that has lost a snapshot.
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {namespace: shop, name: orders, uid: uid-orders, generation: 1, creationTimestamp: '2026-03-01T00:00:00Z'}
spec: {instances: 3, backup: {retentionPolicy: '6m', barmanObjectStore: {destinationPath: 's3://backups/pg'}}}
status: {currentPrimary: orders-1, currentPrimaryTimestamp: '2026-03-01T00:00:00Z', timelineID: 1, systemID: '7001', instanceNames: [orders-1, orders-2, orders-3], conditions: [{type: ContinuousArchiving, status: 'True', reason: Archiving, message: '', lastTransitionTime: '2026-03-01T00:00:00Z'}]}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {namespace: shop, name: of-primary, creationTimestamp: '2026-03-02T02:00:00Z'}
spec: {cluster: {name: orders}, method: volumeSnapshot}
status: {phase: completed, startedAt: '2026-03-02T02:00:00Z', stoppedAt: '2026-03-02T02:10:00Z', instanceID: {podName: orders-1}, beginWal: '000000010000000000000010', endWal: '000000010000000000000011', online: true, snapshotBackupStatus: {elements: [{name: of-primary, type: PG_DATA}, {name: of-primary-wal, type: PG_WAL}]}}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: of-primary}
spec: {source: {persistentVolumeClaimName: orders-1}}
status: {boundVolumeSnapshotContentName: content-of-primary, readyToUse: true, creationTime: '2026-03-02T02:01:00Z'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-of-primary}
spec: {deletionPolicy: Delete, driver: ebs.csi.aws.com, source: {volumeHandle: vol-orders-1}, volumeSnapshotRef: {namespace: shop, name: of-primary}}
status: {readyToUse: true, creationTime: 1772416860000000000, snapshotHandle: snap-of-primary}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: of-primary-wal}
spec: {source: {persistentVolumeClaimName: orders-1-wal}}
status: {boundVolumeSnapshotContentName: content-of-primary-wal, readyToUse: true, creationTime: '2026-03-02T02:03:00Z'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-of-primary-wal}
spec: {deletionPolicy: Delete, driver: ebs.csi.aws.com, source: {volumeHandle: vol-orders-1-wal}, volumeSnapshotRef: {namespace: shop, name: of-primary-wal}}
status: {readyToUse: true, creationTime: 1772416980000000000, snapshotHandle: snap-of-primary-wal}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {namespace: shop, name: of-standby, creationTimestamp: '2026-03-02T03:00:00Z'}
spec: {cluster: {name: orders}, method: volumeSnapshot}
status: {phase: completed, startedAt: '2026-03-02T03:00:00Z', stoppedAt: '2026-03-02T03:10:00Z', instanceID: {podName: orders-2}, beginWal: '000000010000000000000010', endWal: '000000010000000000000011', online: true, snapshotBackupStatus: {elements: [{name: of-standby, type: PG_DATA}, {name: of-standby-wal, type: PG_WAL}]}}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: of-standby}
spec: {source: {persistentVolumeClaimName: orders-2}}
status: {boundVolumeSnapshotContentName: content-of-standby, readyToUse: true, creationTime: '2026-03-02T03:01:00Z'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-of-standby}
spec: {deletionPolicy: Delete, driver: ebs.csi.aws.com, source: {volumeHandle: vol-orders-2}, volumeSnapshotRef: {namespace: shop, name: of-standby}}
status: {readyToUse: true, creationTime: 1772420460000000000, snapshotHandle: snap-of-standby}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: of-standby-wal}
spec: {source: {persistentVolumeClaimName: orders-2-wal}}
status: {boundVolumeSnapshotContentName: content-of-standby-wal, readyToUse: true, creationTime: '2026-03-02T03:03:00Z'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-of-standby-wal}
spec: {deletionPolicy: Delete, driver: ebs.csi.aws.com, source: {volumeHandle: vol-orders-2-wal}, volumeSnapshotRef: {namespace: shop, name: of-standby-wal}}
status: {readyToUse: true, creationTime: 1772420580000000000, snapshotHandle: snap-of-standby-wal}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {namespace: shop, name: incomplete, creationTimestamp: '2026-03-02T04:00:00Z'}
spec: {cluster: {name: orders}, method: volumeSnapshot}
status: {phase: completed, startedAt: '2026-03-02T04:00:00Z', stoppedAt: '2026-03-02T04:10:00Z', instanceID: {podName: orders-1}, beginWal: '000000010000000000000010', endWal: '000000010000000000000011', online: true, snapshotBackupStatus: {elements: [{name: incomplete, type: PG_DATA}, {name: incomplete-wal, type: PG_WAL}]}}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: incomplete}
spec: {source: {persistentVolumeClaimName: orders-1}}
status: {boundVolumeSnapshotContentName: content-incomplete, readyToUse: true, creationTime: '2026-03-02T04:01:00Z'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-incomplete}
spec: {deletionPolicy: Delete, driver: ebs.csi.aws.com, source: {volumeHandle: vol-orders-1}, volumeSnapshotRef: {namespace: shop, name: incomplete}}
status: {readyToUse: true, creationTime: 1772424060000000000, snapshotHandle: snap-incomplete}
