# inside dies with the cluster, outside and gcs ask, and down and gone do not count.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: storage, name: minio, uid: uid-minio, creationTimestamp: '2026-03-02T00:00:00Z'}
spec: {volumeName: pvc-uid-minio, accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pvc-uid-minio, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-minio}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: storage, name: minio, labels: {app: minio}}
spec: {nodeName: n1, containers: [{name: main, image: app}], volumes: [{name: store, persistentVolumeClaim: {claimName: minio}}]}
status: {phase: Running}
---
apiVersion: v1
kind: Service
metadata: {namespace: storage, name: minio}
spec: {selector: {app: minio}, ports: [{port: 9000}]}
---
apiVersion: velero.io/v1
kind: BackupStorageLocation
metadata: {namespace: velero, name: inside}
spec: {provider: aws, objectStorage: {bucket: inside, prefix: prod}, config: {region: minio, s3Url: 'http://minio.storage.svc:9000'}}
status: {phase: Available}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: inside, uid: uid-inside, creationTimestamp: '2026-03-02T01:00:00Z'}
spec: {storageLocation: inside, includedNamespaces: [shop]}
status: {phase: Completed, startTimestamp: '2026-03-02T01:00:00Z', completionTimestamp: '2026-03-02T01:10:00Z', expiration: '2026-04-01T01:00:00Z'}
---
apiVersion: velero.io/v2alpha1
kind: DataUpload
metadata: {namespace: velero, name: inside-data, labels: {velero.io/backup-name: inside, velero.io/pvc-uid: uid-data}}
spec: {backupStorageLocation: default, operationTimeout: '10m', snapshotType: CSI, sourceNamespace: shop, sourcePVC: data}
status: {phase: Completed, startTimestamp: '2026-03-02T09:05:00Z', snapshotID: snap-inside}
---
apiVersion: velero.io/v1
kind: BackupStorageLocation
metadata: {namespace: velero, name: outside}
spec: {provider: aws, objectStorage: {bucket: outside, prefix: prod}, config: {region: us-east-1, s3Url: 'https://user:hunter2@s3.example.com'}}
status: {phase: Available}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: outside, uid: uid-outside, creationTimestamp: '2026-03-02T02:00:00Z'}
spec: {storageLocation: outside, includedNamespaces: [shop]}
status: {phase: Completed, startTimestamp: '2026-03-02T02:00:00Z', completionTimestamp: '2026-03-02T02:10:00Z', expiration: '2026-04-01T02:00:00Z'}
---
apiVersion: velero.io/v2alpha1
kind: DataUpload
metadata: {namespace: velero, name: outside-data, labels: {velero.io/backup-name: outside, velero.io/pvc-uid: uid-data}}
spec: {backupStorageLocation: default, operationTimeout: '10m', snapshotType: CSI, sourceNamespace: shop, sourcePVC: data}
status: {phase: Completed, startTimestamp: '2026-03-02T09:05:00Z', snapshotID: snap-outside}
---
apiVersion: velero.io/v1
kind: BackupStorageLocation
metadata: {namespace: velero, name: gcs}
spec: {provider: velero.io/gcp, objectStorage: {bucket: gcs, prefix: prod}}
status: {phase: Available}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: gcs, uid: uid-gcs, creationTimestamp: '2026-03-02T03:00:00Z'}
spec: {storageLocation: gcs, includedNamespaces: [shop]}
status: {phase: Completed, startTimestamp: '2026-03-02T03:00:00Z', completionTimestamp: '2026-03-02T03:10:00Z', expiration: '2026-04-01T03:00:00Z'}
---
apiVersion: velero.io/v2alpha1
kind: DataUpload
metadata: {namespace: velero, name: gcs-data, labels: {velero.io/backup-name: gcs, velero.io/pvc-uid: uid-data}}
spec: {backupStorageLocation: default, operationTimeout: '10m', snapshotType: CSI, sourceNamespace: shop, sourcePVC: data}
status: {phase: Completed, startTimestamp: '2026-03-02T09:05:00Z', snapshotID: snap-gcs}
---
apiVersion: velero.io/v1
kind: BackupStorageLocation
metadata: {namespace: velero, name: down}
spec: {provider: aws, objectStorage: {bucket: down, prefix: prod}, config: {region: us-2}}
status: {phase: Unavailable}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: down, uid: uid-down, creationTimestamp: '2026-03-02T04:00:00Z'}
spec: {storageLocation: down, includedNamespaces: [shop]}
status: {phase: Completed, startTimestamp: '2026-03-02T04:00:00Z', completionTimestamp: '2026-03-02T04:10:00Z', expiration: '2026-04-01T04:00:00Z'}
---
apiVersion: velero.io/v2alpha1
kind: DataUpload
metadata: {namespace: velero, name: down-data, labels: {velero.io/backup-name: down, velero.io/pvc-uid: uid-data}}
spec: {backupStorageLocation: default, operationTimeout: '10m', snapshotType: CSI, sourceNamespace: shop, sourcePVC: data}
status: {phase: Completed, startTimestamp: '2026-03-02T09:05:00Z', snapshotID: snap-down}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: gone, uid: uid-gone, creationTimestamp: '2026-03-02T05:00:00Z'}
spec: {storageLocation: gone, includedNamespaces: [shop]}
status: {phase: Completed, startTimestamp: '2026-03-02T05:00:00Z', completionTimestamp: '2026-03-02T05:10:00Z', expiration: '2026-04-01T05:00:00Z'}
---
apiVersion: velero.io/v2alpha1
kind: DataUpload
metadata: {namespace: velero, name: gone-data, labels: {velero.io/backup-name: gone, velero.io/pvc-uid: uid-data}}
spec: {backupStorageLocation: default, operationTimeout: '10m', snapshotType: CSI, sourceNamespace: shop, sourcePVC: data}
status: {phase: Completed, startTimestamp: '2026-03-02T09:05:00Z', snapshotID: snap-gone}
---
apiVersion: velero.io/v1
kind: BackupStorageLocation
metadata: {namespace: velero, name: frozen}
spec: {provider: aws, objectStorage: {bucket: frozen, prefix: prod}, config: {region: us-2}, accessMode: ReadOnly}
status: {phase: Available}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {namespace: velero, name: to-down}
spec: {schedule: '0 * * * *', template: {includedNamespaces: [shop], storageLocation: down}}
status: {phase: Enabled, lastBackup: '2026-03-02T09:59:00Z'}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {namespace: velero, name: to-frozen}
spec: {schedule: '0 * * * *', template: {includedNamespaces: [shop], storageLocation: frozen}}
status: {phase: Enabled, lastBackup: '2026-03-02T09:59:00Z'}
