# again was made anew at 05:00, so only after counts. The record of reused belongs to an earlier backup of that name.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: again, uid: uid-again, creationTimestamp: '2026-03-02T05:00:00Z', labels: {made: again}}
spec: {volumeName: pvc-uid-again, accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pvc-uid-again, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-again}}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: before, uid: uid-before, creationTimestamp: '2026-03-02T01:00:00Z'}
spec: {storageLocation: default, includedNamespaces: [shop], labelSelector: {matchLabels: {made: again}}}
status: {phase: Completed, startTimestamp: '2026-03-02T01:00:00Z', completionTimestamp: '2026-03-02T01:10:00Z', expiration: '2026-04-01T01:00:00Z'}
---
apiVersion: velero.io/v2alpha1
kind: DataUpload
metadata: {namespace: velero, name: before-again, labels: {velero.io/backup-name: before, velero.io/pvc-uid: old}}
spec: {backupStorageLocation: default, operationTimeout: '10m', snapshotType: CSI, sourceNamespace: shop, sourcePVC: again}
status: {phase: Completed, startTimestamp: '2026-03-02T09:05:00Z', snapshotID: snap-before}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: counted, uid: uid-counted, creationTimestamp: '2026-03-02T02:00:00Z'}
spec: {storageLocation: default, includedNamespaces: [shop], labelSelector: {matchLabels: {made: again}}}
status: {phase: Completed, startTimestamp: '2026-03-02T02:00:00Z', completionTimestamp: '2026-03-02T02:10:00Z', expiration: '2026-04-01T02:00:00Z', csiVolumeSnapshotsAttempted: 1, csiVolumeSnapshotsCompleted: 1}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: after, uid: uid-after, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {storageLocation: default, includedNamespaces: [shop], labelSelector: {matchLabels: {made: again}}}
status: {phase: Completed, startTimestamp: '2026-03-02T06:00:00Z', completionTimestamp: '2026-03-02T06:10:00Z', expiration: '2026-04-01T06:00:00Z'}
---
apiVersion: velero.io/v2alpha1
kind: DataUpload
metadata: {namespace: velero, name: after-again, labels: {velero.io/backup-name: after, velero.io/pvc-uid: uid-again}}
spec: {backupStorageLocation: default, operationTimeout: '10m', snapshotType: CSI, sourceNamespace: shop, sourcePVC: again}
status: {phase: Completed, startTimestamp: '2026-03-02T09:05:00Z', snapshotID: snap-after}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: reused, uid: uid-reused, creationTimestamp: '2026-03-02T07:00:00Z'}
spec: {storageLocation: default, includedNamespaces: [shop]}
status: {phase: Completed, startTimestamp: '2026-03-02T07:00:00Z', completionTimestamp: '2026-03-02T07:10:00Z', expiration: '2026-04-01T07:00:00Z'}
---
apiVersion: velero.io/v1
kind: PodVolumeBackup
metadata: {namespace: velero, name: reused-data, labels: {velero.io/backup-name: reused, velero.io/pvc-uid: uid-data}, annotations: {velero.io/pvc-name: data}, ownerReferences: [{apiVersion: velero.io/v1, kind: Backup, name: reused, uid: earlier}]}
spec: {backupStorageLocation: default, node: n1, pod: {namespace: shop, name: data}, repoIdentifier: '', uploaderType: kopia, volume: store}
status: {phase: Completed, snapshotID: snap-reused}
