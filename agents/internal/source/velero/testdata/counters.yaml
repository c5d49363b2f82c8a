# Two claims are in scope, and late came after all. Only two-of-two counts. files has a record, so one-and-files counts too.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: other, uid: uid-other, creationTimestamp: '2026-03-02T00:00:00Z'}
spec: {volumeName: pvc-uid-other, accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pvc-uid-other, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-other}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: late, uid: uid-late, creationTimestamp: '2026-03-02T08:00:00Z'}
spec: {volumeName: pvc-uid-late, accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pvc-uid-late, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-late}}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {namespace: velero, name: hourly}
spec: {schedule: '0 * * * *', template: {includedNamespaces: [shop]}}
status: {phase: Enabled, lastBackup: '2026-03-02T09:59:00Z'}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: two-of-two, uid: uid-two-of-two, creationTimestamp: '2026-03-02T01:00:00Z'}
spec: {storageLocation: default, includedNamespaces: [shop]}
status: {phase: Completed, startTimestamp: '2026-03-02T01:00:00Z', completionTimestamp: '2026-03-02T01:10:00Z', expiration: '2026-04-01T01:00:00Z', csiVolumeSnapshotsAttempted: 2, csiVolumeSnapshotsCompleted: 2}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: three-of-two, uid: uid-three-of-two, creationTimestamp: '2026-03-02T02:00:00Z'}
spec: {storageLocation: default, includedNamespaces: [shop]}
status: {phase: Completed, startTimestamp: '2026-03-02T02:00:00Z', completionTimestamp: '2026-03-02T02:10:00Z', expiration: '2026-04-01T02:00:00Z', csiVolumeSnapshotsAttempted: 3, csiVolumeSnapshotsCompleted: 3}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: one-failed, uid: uid-one-failed, creationTimestamp: '2026-03-02T03:00:00Z'}
spec: {storageLocation: default, includedNamespaces: [shop]}
status: {phase: PartiallyFailed, startTimestamp: '2026-03-02T03:00:00Z', completionTimestamp: '2026-03-02T03:10:00Z', expiration: '2026-04-01T03:00:00Z', csiVolumeSnapshotsAttempted: 3, csiVolumeSnapshotsCompleted: 2}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: one-and-files, uid: uid-one-and-files, creationTimestamp: '2026-03-02T04:00:00Z'}
spec: {storageLocation: default, includedNamespaces: [shop]}
status: {phase: Completed, startTimestamp: '2026-03-02T04:00:00Z', completionTimestamp: '2026-03-02T04:10:00Z', expiration: '2026-04-01T04:00:00Z', csiVolumeSnapshotsAttempted: 1, csiVolumeSnapshotsCompleted: 1}
---
apiVersion: velero.io/v1
kind: PodVolumeBackup
metadata: {namespace: velero, name: one-and-files-other, labels: {velero.io/backup-name: one-and-files, velero.io/pvc-uid: uid-other}, annotations: {velero.io/pvc-name: other}}
spec: {backupStorageLocation: default, node: n1, pod: {namespace: shop, name: other}, repoIdentifier: '', uploaderType: kopia, volume: store}
status: {phase: Completed, snapshotID: snap-one-and-files}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: one-of-two, uid: uid-one-of-two, creationTimestamp: '2026-03-02T05:00:00Z', labels: {velero.io/schedule-name: hourly}}
spec: {storageLocation: default, includedNamespaces: [shop]}
status: {phase: Completed, startTimestamp: '2026-03-02T05:00:00Z', completionTimestamp: '2026-03-02T05:10:00Z', expiration: '2026-04-01T05:00:00Z', csiVolumeSnapshotsAttempted: 1, csiVolumeSnapshotsCompleted: 1}
