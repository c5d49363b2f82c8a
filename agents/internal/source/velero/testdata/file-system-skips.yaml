# File-system backup takes only good. The template leaves the default to the server, as the last backup shows.
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {namespace: velero, name: files}
spec: {schedule: '0 * * * *', template: {includedNamespaces: [shop], snapshotVolumes: false}}
status: {phase: Enabled, lastBackup: '2026-03-02T09:59:00Z'}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: a, uid: uid-a, creationTimestamp: '2026-03-02T01:00:00Z', labels: {velero.io/schedule-name: files}}
spec: {storageLocation: default, includedNamespaces: [shop], defaultVolumesToFsBackup: true, snapshotVolumes: false}
status: {phase: Completed, startTimestamp: '2026-03-02T01:00:00Z', completionTimestamp: '2026-03-02T01:10:00Z', expiration: '2026-04-01T01:00:00Z'}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: good, uid: uid-good, creationTimestamp: '2026-03-02T00:00:00Z'}
spec: {volumeName: pvc-uid-good, accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pvc-uid-good, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-good}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: good}
spec: {nodeName: n1, containers: [{name: main, image: app}], volumes: [{name: store, persistentVolumeClaim: {claimName: good}}]}
status: {phase: Running}
---
apiVersion: velero.io/v1
kind: PodVolumeBackup
metadata: {namespace: velero, name: a-good, labels: {velero.io/backup-name: a, velero.io/pvc-uid: uid-good}, annotations: {velero.io/pvc-name: good}}
spec: {backupStorageLocation: default, node: n1, pod: {namespace: shop, name: good}, repoIdentifier: '', uploaderType: kopia, volume: store}
status: {phase: Completed, snapshotID: snap-a}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: block, uid: uid-block, creationTimestamp: '2026-03-02T00:00:00Z'}
spec: {volumeName: pvc-uid-block, volumeMode: Block, accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pvc-uid-block, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-block}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: block}
spec: {nodeName: n1, containers: [{name: main, image: app}], volumes: [{name: store, persistentVolumeClaim: {claimName: block}}]}
status: {phase: Running}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: host, uid: uid-host, creationTimestamp: '2026-03-02T00:00:00Z'}
spec: {volumeName: pvc-uid-host, accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pvc-uid-host, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: '1Gi'}, hostPath: {path: '/srv/data'}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: host}
spec: {nodeName: n1, containers: [{name: main, image: app}], volumes: [{name: store, persistentVolumeClaim: {claimName: host}}]}
status: {phase: Running}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: pending, uid: uid-pending, creationTimestamp: '2026-03-02T00:00:00Z'}
spec: {volumeName: pvc-uid-pending, accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pvc-uid-pending, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-pending}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: pending}
spec: {nodeName: n1, containers: [{name: main, image: app}], volumes: [{name: store, persistentVolumeClaim: {claimName: pending}}]}
status: {phase: Pending}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: opted-out, uid: uid-opted-out, creationTimestamp: '2026-03-02T00:00:00Z'}
spec: {volumeName: pvc-uid-opted-out, accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pvc-uid-opted-out, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-opted-out}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: opted-out, annotations: {backup.velero.io/backup-volumes-excludes: store}}
spec: {nodeName: n1, containers: [{name: main, image: app}], volumes: [{name: store, persistentVolumeClaim: {claimName: opted-out}}]}
status: {phase: Running}
