# One copy of data by each method: files at 01:00 (a long name), moved at 02:00, native at 03:00, CSI at 04:00.
# The 05:00 backup holds only an emptyDir that has the name of the claim.
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: data}
spec: {nodeName: n1, containers: [{name: main, image: app}], volumes: [{name: store, persistentVolumeClaim: {claimName: data}}]}
status: {phase: Running}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: nightly-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx, uid: uid-nightly-xxxxxxxxxxxx, creationTimestamp: '2026-03-02T01:00:00Z'}
spec: {storageLocation: default, includedNamespaces: [shop], defaultVolumesToFsBackup: true}
status: {phase: Completed, startTimestamp: '2026-03-02T01:00:00Z', completionTimestamp: '2026-03-02T01:10:00Z', expiration: '2026-04-01T01:00:00Z'}
---
apiVersion: velero.io/v1
kind: PodVolumeBackup
metadata: {namespace: velero, name: nightly-xxxxxxxxxxxx-data, labels: {velero.io/backup-name: nightly-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxe4974c, velero.io/pvc-uid: uid-data}, annotations: {velero.io/pvc-name: data}}
spec: {backupStorageLocation: default, node: n1, pod: {namespace: shop, name: data}, repoIdentifier: '', uploaderType: kopia, volume: store}
status: {phase: Completed, snapshotID: snap-nightly-xxxxxxxxxxxx}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: moved, uid: uid-moved, creationTimestamp: '2026-03-02T02:00:00Z'}
spec: {storageLocation: default, includedNamespaces: [shop], snapshotMoveData: true}
status: {phase: Completed, startTimestamp: '2026-03-02T02:00:00Z', completionTimestamp: '2026-03-02T02:10:00Z', expiration: '2026-04-01T02:00:00Z'}
---
apiVersion: velero.io/v2alpha1
kind: DataUpload
metadata: {namespace: velero, name: moved-data, labels: {velero.io/backup-name: moved, velero.io/pvc-uid: uid-data}}
spec: {backupStorageLocation: default, operationTimeout: '10m', snapshotType: CSI, sourceNamespace: shop, sourcePVC: data}
status: {phase: Completed, startTimestamp: '2026-03-02T09:05:00Z', snapshotID: snap-moved}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: native, uid: uid-native, creationTimestamp: '2026-03-02T03:00:00Z'}
spec: {storageLocation: default, includedNamespaces: [shop]}
status: {phase: Completed, startTimestamp: '2026-03-02T03:00:00Z', completionTimestamp: '2026-03-02T03:10:00Z', expiration: '2026-04-01T03:00:00Z', volumeSnapshotsAttempted: 1, volumeSnapshotsCompleted: 1}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: csi, uid: uid-csi, creationTimestamp: '2026-03-02T04:00:00Z'}
spec: {storageLocation: default, includedNamespaces: [shop]}
status: {phase: Completed, startTimestamp: '2026-03-02T04:00:00Z', completionTimestamp: '2026-03-02T04:10:00Z', expiration: '2026-04-01T04:00:00Z', csiVolumeSnapshotsAttempted: 1, csiVolumeSnapshotsCompleted: 1}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: scratch, uid: uid-scratch, creationTimestamp: '2026-03-02T05:00:00Z'}
spec: {storageLocation: default, includedNamespaces: [shop]}
status: {phase: Completed, startTimestamp: '2026-03-02T05:00:00Z', completionTimestamp: '2026-03-02T05:10:00Z', expiration: '2026-04-01T05:00:00Z'}
---
apiVersion: velero.io/v1
kind: PodVolumeBackup
metadata: {namespace: velero, name: scratch-scratch, labels: {velero.io/backup-name: scratch}}
spec: {backupStorageLocation: default, node: n1, pod: {namespace: shop, name: data}, repoIdentifier: '', uploaderType: kopia, volume: data}
status: {phase: Completed, snapshotID: snap-scratch}
