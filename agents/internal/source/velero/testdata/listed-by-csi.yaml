# Each snapshot is one copy: one whose content an older Velero kept, and one of a backup that still runs.
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {namespace: velero, name: hourly}
spec: {schedule: '0 * * * *', template: {includedNamespaces: [shop]}}
status: {phase: Enabled, lastBackup: '2026-03-02T09:59:00Z'}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: kept, uid: uid-kept, creationTimestamp: '2026-03-02T01:00:00Z', labels: {velero.io/schedule-name: hourly}}
spec: {storageLocation: default, includedNamespaces: [shop]}
status: {phase: Completed, startTimestamp: '2026-03-02T01:00:00Z', completionTimestamp: '2026-03-02T01:10:00Z', expiration: '2026-04-01T01:00:00Z', csiVolumeSnapshotsAttempted: 1, csiVolumeSnapshotsCompleted: 1}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-kept, labels: {velero.io/backup-name: kept}}
spec: {deletionPolicy: Retain, driver: ebs.csi.aws.com, source: {volumeHandle: vol-data}, volumeSnapshotRef: {namespace: shop, name: kept}}
status: {readyToUse: true, snapshotHandle: snap-kept, creationTime: 1772413260000000000}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: running, uid: uid-running, creationTimestamp: '2026-03-02T09:00:00Z', labels: {velero.io/schedule-name: hourly}}
spec: {storageLocation: default, includedNamespaces: [shop]}
status: {phase: WaitingForPluginOperations, startTimestamp: '2026-03-02T09:00:00Z', expiration: '2026-04-01T09:00:00Z'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-running, labels: {velero.io/backup-name: running}}
spec: {deletionPolicy: Retain, driver: ebs.csi.aws.com, source: {volumeHandle: vol-data}, volumeSnapshotRef: {namespace: shop, name: running}}
status: {readyToUse: true, snapshotHandle: snap-running, creationTime: 1772442060000000000}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: running, labels: {velero.io/backup-name: running}}
spec: {source: {persistentVolumeClaimName: data}}
status: {readyToUse: true, boundVolumeSnapshotContentName: content-running}
