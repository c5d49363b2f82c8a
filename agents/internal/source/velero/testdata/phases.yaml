# Only partly, for data, and expired count. The schedule fails for other, and has been running since 07:00.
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
apiVersion: velero.io/v1
kind: Schedule
metadata: {namespace: velero, name: hourly}
spec: {schedule: '0 * * * *', template: {includedNamespaces: [shop], snapshotMoveData: true}}
status: {phase: Enabled, lastBackup: '2026-03-02T09:59:00Z'}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: expired, uid: uid-expired, creationTimestamp: '2026-03-02T01:00:00Z'}
spec: {storageLocation: default, includedNamespaces: [shop], snapshotMoveData: true}
status: {phase: Completed, startTimestamp: '2026-03-02T01:00:00Z', completionTimestamp: '2026-03-02T01:10:00Z', expiration: '2026-03-02T02:00:00Z'}
---
apiVersion: velero.io/v2alpha1
kind: DataUpload
metadata: {namespace: velero, name: expired-data, labels: {velero.io/backup-name: expired, velero.io/pvc-uid: uid-data}}
spec: {backupStorageLocation: default, operationTimeout: '10m', snapshotType: CSI, sourceNamespace: shop, sourcePVC: data}
status: {phase: Completed, startTimestamp: '2026-03-02T09:05:00Z', snapshotID: snap-expired}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: failed, uid: uid-failed, creationTimestamp: '2026-03-02T02:00:00Z'}
spec: {storageLocation: default, includedNamespaces: [shop]}
status: {phase: Failed, startTimestamp: '2026-03-02T02:00:00Z', completionTimestamp: '2026-03-02T02:10:00Z', expiration: '2026-04-01T02:00:00Z'}
---
apiVersion: velero.io/v2alpha1
kind: DataUpload
metadata: {namespace: velero, name: failed-data, labels: {velero.io/backup-name: failed, velero.io/pvc-uid: uid-data}}
spec: {backupStorageLocation: default, operationTimeout: '10m', snapshotType: CSI, sourceNamespace: shop, sourcePVC: data}
status: {phase: Completed, startTimestamp: '2026-03-02T09:05:00Z', snapshotID: snap-failed}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: deleting, uid: uid-deleting, creationTimestamp: '2026-03-02T03:00:00Z'}
spec: {storageLocation: default, includedNamespaces: [shop]}
status: {phase: Deleting, startTimestamp: '2026-03-02T03:00:00Z', completionTimestamp: '2026-03-02T03:10:00Z', expiration: '2026-04-01T03:00:00Z'}
---
apiVersion: velero.io/v2alpha1
kind: DataUpload
metadata: {namespace: velero, name: deleting-data, labels: {velero.io/backup-name: deleting, velero.io/pvc-uid: uid-data}}
spec: {backupStorageLocation: default, operationTimeout: '10m', snapshotType: CSI, sourceNamespace: shop, sourcePVC: data}
status: {phase: Completed, startTimestamp: '2026-03-02T09:05:00Z', snapshotID: snap-deleting}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: undated, uid: uid-undated, creationTimestamp: '2026-03-02T04:00:00Z'}
spec: {storageLocation: default, includedNamespaces: [shop]}
status: {phase: Completed, completionTimestamp: '2026-03-02T04:10:00Z', expiration: '2026-04-01T04:00:00Z'}
---
apiVersion: velero.io/v2alpha1
kind: DataUpload
metadata: {namespace: velero, name: undated-data, labels: {velero.io/backup-name: undated, velero.io/pvc-uid: uid-data}}
spec: {backupStorageLocation: default, operationTimeout: '10m', snapshotType: CSI, sourceNamespace: shop, sourcePVC: data}
status: {phase: Completed, startTimestamp: '2026-03-02T09:05:00Z', snapshotID: snap-undated}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: partly, uid: uid-partly, creationTimestamp: '2026-03-02T06:00:00Z', labels: {velero.io/schedule-name: hourly}}
spec: {storageLocation: default, includedNamespaces: [shop], snapshotMoveData: true}
status: {phase: PartiallyFailed, startTimestamp: '2026-03-02T06:00:00Z', completionTimestamp: '2026-03-02T06:10:00Z', expiration: '2026-04-01T06:00:00Z', hookStatus: {hooksAttempted: 1, hooksFailed: 1}}
---
apiVersion: velero.io/v2alpha1
kind: DataUpload
metadata: {namespace: velero, name: partly-data, labels: {velero.io/backup-name: partly, velero.io/pvc-uid: uid-data}}
spec: {backupStorageLocation: default, operationTimeout: '10m', snapshotType: CSI, sourceNamespace: shop, sourcePVC: data}
status: {phase: Completed, startTimestamp: '2026-03-02T09:05:00Z', snapshotID: snap-partly}
---
apiVersion: velero.io/v2alpha1
kind: DataUpload
metadata: {namespace: velero, name: partly-other, labels: {velero.io/backup-name: partly, velero.io/pvc-uid: uid-other}}
spec: {backupStorageLocation: default, operationTimeout: '10m', snapshotType: CSI, sourceNamespace: shop, sourcePVC: other}
status: {phase: Failed, startTimestamp: '2026-03-02T09:05:00Z', snapshotID: snap-partly}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: stuck, uid: uid-stuck, creationTimestamp: '2026-03-02T07:00:00Z', labels: {velero.io/schedule-name: hourly}}
spec: {storageLocation: default, includedNamespaces: [shop]}
status: {phase: WaitingForPluginOperationsPartiallyFailed, startTimestamp: '2026-03-02T07:00:00Z', expiration: '2026-04-01T07:00:00Z'}
---
apiVersion: velero.io/v2alpha1
kind: DataUpload
metadata: {namespace: velero, name: stuck-data, labels: {velero.io/backup-name: stuck, velero.io/pvc-uid: uid-data}}
spec: {backupStorageLocation: default, operationTimeout: '10m', snapshotType: CSI, sourceNamespace: shop, sourcePVC: data}
status: {phase: Completed, startTimestamp: '2026-03-02T09:05:00Z', snapshotID: snap-stuck}
