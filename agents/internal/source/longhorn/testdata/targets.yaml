# A server in the cluster dies with it. One outside is a question, and cannot be reached.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: data}
spec: {volumeName: pv-data}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-data}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-data}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-data, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {numberOfReplicas: 1}
status: {state: attached, robustness: healthy}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: data-a1}
spec: {volumeName: pv-data, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Engine
metadata: {namespace: longhorn-system, name: data-e}
spec: {volumeName: pv-data, active: true}
status: {replicaModeMap: {data-a1: RW}}
---
apiVersion: longhorn.io/v1beta2
kind: BackupTarget
metadata: {namespace: longhorn-system, name: inside}
spec: {backupTargetURL: 'nfs://nfs.store.svc.cluster.local:/backups'}
status: {available: true}
---
apiVersion: longhorn.io/v1beta2
kind: BackupTarget
metadata: {namespace: longhorn-system, name: nas}
spec: {backupTargetURL: 'nfs://nas.example.com:/backups'}
status: {available: false}
---
apiVersion: longhorn.io/v1beta2
kind: Backup
metadata: {namespace: longhorn-system, name: inside}
spec: {snapshotName: of-inside}
status: {volumeName: pv-data, state: Completed, snapshotName: of-inside, snapshotCreatedAt: '2026-03-02T07:00:00Z', backupCreatedAt: '2026-03-02T07:10:00Z', url: 'nfs://nfs.store.svc.cluster.local:/backups?backup=inside&volume=pv-data', backupTargetName: inside}
---
apiVersion: longhorn.io/v1beta2
kind: Backup
metadata: {namespace: longhorn-system, name: outside}
spec: {snapshotName: of-outside}
status: {volumeName: pv-data, state: Completed, snapshotName: of-outside, snapshotCreatedAt: '2026-03-02T08:00:00Z', backupCreatedAt: '2026-03-02T08:10:00Z', url: 'nfs://nas.example.com:/backups?backup=outside&volume=pv-data', backupTargetName: nas}
