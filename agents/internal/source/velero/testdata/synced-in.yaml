# All were synced in. Only ours names the UID of the claim, and the failure is that of another cluster.
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {namespace: velero, name: hourly}
spec: {schedule: '0 * * * *', template: {includedNamespaces: [shop]}}
status: {phase: Enabled, lastBackup: '2026-03-02T09:59:00Z'}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: ours, uid: uid-ours, creationTimestamp: '2026-03-02T09:00:00Z', labels: {velero.io/schedule-name: hourly}}
spec: {storageLocation: default, includedNamespaces: [shop]}
status: {phase: Completed, startTimestamp: '2026-03-02T01:00:00Z', completionTimestamp: '2026-03-02T01:10:00Z', expiration: '2026-04-01T01:00:00Z'}
---
apiVersion: velero.io/v1
kind: PodVolumeBackup
metadata: {namespace: velero, name: ours-data, labels: {velero.io/backup-name: ours, velero.io/pvc-uid: uid-data}, annotations: {velero.io/pvc-name: data}}
spec: {backupStorageLocation: default, node: n1, pod: {namespace: shop, name: data}, repoIdentifier: '', uploaderType: kopia, volume: store}
status: {phase: Completed, snapshotID: snap-ours}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: theirs, uid: uid-theirs, creationTimestamp: '2026-03-02T09:00:00Z', labels: {velero.io/schedule-name: hourly}}
spec: {storageLocation: default, includedNamespaces: [shop]}
status: {phase: Completed, startTimestamp: '2026-03-02T02:00:00Z', completionTimestamp: '2026-03-02T02:10:00Z', expiration: '2026-04-01T02:00:00Z'}
---
apiVersion: velero.io/v1
kind: PodVolumeBackup
metadata: {namespace: velero, name: theirs-data, labels: {velero.io/backup-name: theirs, velero.io/pvc-uid: another}, annotations: {velero.io/pvc-name: data}}
spec: {backupStorageLocation: default, node: n1, pod: {namespace: shop, name: data}, repoIdentifier: '', uploaderType: kopia, volume: store}
status: {phase: Completed, snapshotID: snap-theirs}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: their-snapshots, uid: uid-their-snapshots, creationTimestamp: '2026-03-02T09:00:00Z', labels: {velero.io/schedule-name: hourly}}
spec: {storageLocation: default, includedNamespaces: [shop]}
status: {phase: Completed, startTimestamp: '2026-03-02T03:00:00Z', completionTimestamp: '2026-03-02T03:10:00Z', expiration: '2026-04-01T03:00:00Z', csiVolumeSnapshotsAttempted: 1, csiVolumeSnapshotsCompleted: 1}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: their-failure, uid: uid-their-failure, creationTimestamp: '2026-03-02T09:00:00Z', labels: {velero.io/schedule-name: hourly}}
spec: {storageLocation: default, includedNamespaces: [shop]}
status: {phase: Failed, startTimestamp: '2026-03-02T04:00:00Z', completionTimestamp: '2026-03-02T04:10:00Z', expiration: '2026-04-01T04:00:00Z'}
