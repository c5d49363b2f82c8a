# Only a cold backup of the primary stands alone.
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {namespace: shop, name: orders, uid: uid-orders, generation: 1, creationTimestamp: '2026-03-01T00:00:00Z'}
spec: {instances: 3}
status: {currentPrimary: orders-1, currentPrimaryTimestamp: '2026-03-01T00:00:00Z', timelineID: 1, systemID: '7001', instanceNames: [orders-1, orders-2, orders-3], conditions: [{type: ContinuousArchiving, status: 'True', reason: Archiving, message: '', lastTransitionTime: '2026-03-01T00:00:00Z'}]}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {namespace: shop, name: cold, creationTimestamp: '2026-03-02T02:00:00Z'}
spec: {cluster: {name: orders}, method: volumeSnapshot}
status: {phase: completed, startedAt: '2026-03-02T02:00:00Z', stoppedAt: '2026-03-02T02:10:00Z', instanceID: {podName: orders-1}, beginWal: '000000010000000000000010', endWal: '000000010000000000000011', online: false, snapshotBackupStatus: {elements: [{name: cold, type: PG_DATA}, {name: cold-wal, type: PG_WAL}]}}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: cold}
spec: {source: {persistentVolumeClaimName: orders-1}}
status: {boundVolumeSnapshotContentName: content-cold, readyToUse: true, creationTime: '2026-03-02T02:01:00Z'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-cold}
spec: {deletionPolicy: Delete, driver: ebs.csi.aws.com, source: {volumeHandle: vol-orders-1}, volumeSnapshotRef: {namespace: shop, name: cold}}
status: {readyToUse: true, creationTime: 1772416860000000000, snapshotHandle: snap-cold}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: cold-wal}
spec: {source: {persistentVolumeClaimName: orders-1-wal}}
status: {boundVolumeSnapshotContentName: content-cold-wal, readyToUse: true, creationTime: '2026-03-02T02:03:00Z'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-cold-wal}
spec: {deletionPolicy: Delete, driver: ebs.csi.aws.com, source: {volumeHandle: vol-orders-1-wal}, volumeSnapshotRef: {namespace: shop, name: cold-wal}}
status: {readyToUse: true, creationTime: 1772416980000000000, snapshotHandle: snap-cold-wal}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {namespace: shop, name: online, creationTimestamp: '2026-03-02T03:00:00Z'}
spec: {cluster: {name: orders}, method: volumeSnapshot}
status: {phase: completed, startedAt: '2026-03-02T03:00:00Z', stoppedAt: '2026-03-02T03:10:00Z', instanceID: {podName: orders-1}, beginWal: '000000010000000000000010', endWal: '000000010000000000000011', online: true, snapshotBackupStatus: {elements: [{name: online, type: PG_DATA}, {name: online-wal, type: PG_WAL}]}}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: online}
spec: {source: {persistentVolumeClaimName: orders-1}}
status: {boundVolumeSnapshotContentName: content-online, readyToUse: true, creationTime: '2026-03-02T03:01:00Z'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-online}
spec: {deletionPolicy: Delete, driver: ebs.csi.aws.com, source: {volumeHandle: vol-orders-1}, volumeSnapshotRef: {namespace: shop, name: online}}
status: {readyToUse: true, creationTime: 1772420460000000000, snapshotHandle: snap-online}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: online-wal}
spec: {source: {persistentVolumeClaimName: orders-1-wal}}
status: {boundVolumeSnapshotContentName: content-online-wal, readyToUse: true, creationTime: '2026-03-02T03:03:00Z'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-online-wal}
spec: {deletionPolicy: Delete, driver: ebs.csi.aws.com, source: {volumeHandle: vol-orders-1-wal}, volumeSnapshotRef: {namespace: shop, name: online-wal}}
status: {readyToUse: true, creationTime: 1772420580000000000, snapshotHandle: snap-online-wal}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {namespace: shop, name: cold-standby, creationTimestamp: '2026-03-02T09:00:00Z'}
spec: {cluster: {name: orders}, method: volumeSnapshot}
status: {phase: completed, startedAt: '2026-03-02T09:00:00Z', stoppedAt: '2026-03-02T09:10:00Z', instanceID: {podName: orders-2}, beginWal: '000000010000000000000010', endWal: '000000010000000000000011', online: false, snapshotBackupStatus: {elements: [{name: cold-standby, type: PG_DATA}, {name: cold-standby-wal, type: PG_WAL}]}}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: cold-standby}
spec: {source: {persistentVolumeClaimName: orders-2}}
status: {boundVolumeSnapshotContentName: content-cold-standby, readyToUse: true, creationTime: '2026-03-02T09:01:00Z'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-cold-standby}
spec: {deletionPolicy: Delete, driver: ebs.csi.aws.com, source: {volumeHandle: vol-orders-2}, volumeSnapshotRef: {namespace: shop, name: cold-standby}}
status: {readyToUse: true, creationTime: 1772442060000000000, snapshotHandle: snap-cold-standby}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: cold-standby-wal}
spec: {source: {persistentVolumeClaimName: orders-2-wal}}
status: {boundVolumeSnapshotContentName: content-cold-standby-wal, readyToUse: true, creationTime: '2026-03-02T09:03:00Z'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-cold-standby-wal}
spec: {deletionPolicy: Delete, driver: ebs.csi.aws.com, source: {volumeHandle: vol-orders-2-wal}, volumeSnapshotRef: {namespace: shop, name: cold-standby-wal}}
status: {readyToUse: true, creationTime: 1772442180000000000, snapshotHandle: snap-cold-standby-wal}
