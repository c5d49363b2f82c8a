# Two restores brought data back: 600 MB in 10 minutes, and then 300 MB in 5. The later two brought none.
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: moved, uid: uid-moved, creationTimestamp: '2026-03-02T01:00:00Z'}
spec: {storageLocation: default, includedNamespaces: [shop], snapshotMoveData: true}
status: {phase: Completed, startTimestamp: '2026-03-02T01:00:00Z', completionTimestamp: '2026-03-02T01:10:00Z', expiration: '2026-04-01T01:00:00Z'}
---
apiVersion: velero.io/v2alpha1
kind: DataUpload
metadata: {namespace: velero, name: moved-data, labels: {velero.io/backup-name: moved, velero.io/pvc-uid: uid-data}}
spec: {backupStorageLocation: default, operationTimeout: '10m', snapshotType: CSI, sourceNamespace: shop, sourcePVC: data}
status: {phase: Completed, startTimestamp: '2026-03-02T09:05:00Z', snapshotID: snap-moved}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: files, uid: uid-files, creationTimestamp: '2026-03-02T02:00:00Z'}
spec: {storageLocation: default, includedNamespaces: [shop]}
status: {phase: Completed, startTimestamp: '2026-03-02T02:00:00Z', completionTimestamp: '2026-03-02T02:10:00Z', expiration: '2026-04-01T02:00:00Z'}
---
apiVersion: velero.io/v1
kind: PodVolumeBackup
metadata: {namespace: velero, name: files-data, labels: {velero.io/backup-name: files, velero.io/pvc-uid: uid-data}, annotations: {velero.io/pvc-name: data}}
spec: {backupStorageLocation: default, node: n1, pod: {namespace: shop, name: data}, repoIdentifier: '', uploaderType: kopia, volume: store}
status: {phase: Completed, snapshotID: snap-files}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: drill, name: copy, uid: uid-copy, creationTimestamp: '2026-03-02T04:00:00Z'}
spec: {volumeName: pvc-uid-copy, accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pvc-uid-copy, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-copy}}
---
apiVersion: velero.io/v1
kind: Restore
metadata: {namespace: velero, name: drill}
spec: {backupName: moved}
status: {phase: Completed, startTimestamp: '2026-03-02T04:00:00Z', completionTimestamp: '2026-03-02T04:30:00Z'}
---
apiVersion: velero.io/v2alpha1
kind: DataDownload
metadata: {namespace: velero, name: drill, labels: {velero.io/restore-name: drill}}
spec: {backupStorageLocation: default, operationTimeout: '10m', snapshotID: snap-moved, sourceNamespace: shop, targetVolume: {namespace: drill, pvc: copy, pv: ''}}
status: {phase: Completed, completionTimestamp: '2026-03-02T04:10:00Z', progress: {totalBytes: 600000000}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: drill, name: files, uid: uid-files, creationTimestamp: '2026-03-02T05:00:00Z'}
spec: {volumeName: pvc-uid-files, accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pvc-uid-files, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-files}}
---
apiVersion: velero.io/v1
kind: Restore
metadata: {namespace: velero, name: again}
spec: {backupName: files}
status: {phase: Completed, startTimestamp: '2026-03-02T05:00:00Z', completionTimestamp: '2026-03-02T05:30:00Z'}
---
apiVersion: velero.io/v1
kind: PodVolumeRestore
metadata: {namespace: velero, name: again, labels: {velero.io/restore-name: again, velero.io/pvc-uid: uid-files}}
spec: {backupStorageLocation: default, pod: {namespace: drill, name: files}, repoIdentifier: '', snapshotID: snap-files, sourceNamespace: shop, uploaderType: kopia, volume: store}
status: {phase: Completed, completionTimestamp: '2026-03-02T05:05:00Z', progress: {totalBytes: 300000000}}
---
apiVersion: velero.io/v1
kind: Restore
metadata: {namespace: velero, name: skipped-all}
spec: {backupName: moved}
status: {phase: Completed, startTimestamp: '2026-03-02T06:00:00Z', completionTimestamp: '2026-03-02T06:30:00Z'}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: drill, name: empty, uid: uid-empty, creationTimestamp: '2026-03-02T07:00:00Z'}
spec: {volumeName: pvc-uid-empty, accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pvc-uid-empty, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-empty}}
---
apiVersion: velero.io/v1
kind: Restore
metadata: {namespace: velero, name: broken}
spec: {backupName: moved}
status: {phase: Completed, startTimestamp: '2026-03-02T07:00:00Z', completionTimestamp: '2026-03-02T07:30:00Z'}
---
apiVersion: velero.io/v2alpha1
kind: DataDownload
metadata: {namespace: velero, name: broken, labels: {velero.io/restore-name: broken}}
spec: {backupStorageLocation: default, operationTimeout: '10m', snapshotID: snap-moved, sourceNamespace: shop, targetVolume: {namespace: drill, pvc: empty, pv: ''}}
status: {phase: Failed, completionTimestamp: '2026-03-02T07:10:00Z', progress: {totalBytes: 600000000}}
