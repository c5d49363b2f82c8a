# "origin" is what the volume was restored from, and "resynced" has its snapshot here. Those two count.
# "earlier" is of an earlier volume of this name, and "foreign" may be another cluster's.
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
spec: {numberOfReplicas: 1, fromBackup: 's3://vault@us-east-1/?backup=origin&volume=pv-old'}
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
kind: Backup
metadata: {namespace: longhorn-system, name: origin}
spec: {snapshotName: ''}
status: {volumeName: pv-old, state: Completed, snapshotName: of-origin, snapshotCreatedAt: '2026-03-02T04:00:00Z', backupCreatedAt: '2026-03-02T04:10:00Z', url: 's3://vault@us-east-1/?backup=origin&volume=pv-old'}
---
apiVersion: longhorn.io/v1beta2
kind: Backup
metadata: {namespace: longhorn-system, name: sibling}
spec: {snapshotName: of-sibling}
status: {volumeName: pv-old, state: Completed, snapshotName: of-sibling, snapshotCreatedAt: '2026-03-02T05:00:00Z', backupCreatedAt: '2026-03-02T05:10:00Z', url: 's3://vault@us-east-1/?backup=sibling&volume=pv-old'}
---
apiVersion: longhorn.io/v1beta2
kind: Backup
metadata: {namespace: longhorn-system, name: earlier}
spec: {snapshotName: of-earlier}
status: {volumeName: pv-data, state: Completed, snapshotName: of-earlier, snapshotCreatedAt: '2026-03-02T05:30:00Z', backupCreatedAt: '2026-03-02T05:40:00Z', url: 's3://vault@us-east-1/?backup=earlier&volume=pv-data'}
---
apiVersion: longhorn.io/v1beta2
kind: Backup
metadata: {namespace: longhorn-system, name: resynced}
spec: {snapshotName: ''}
status: {volumeName: pv-data, state: Completed, snapshotName: of-resynced, snapshotCreatedAt: '2026-03-02T07:00:00Z', backupCreatedAt: '2026-03-02T07:10:00Z', url: 's3://vault@us-east-1/?backup=resynced&volume=pv-data'}
---
apiVersion: longhorn.io/v1beta2
kind: Snapshot
metadata: {namespace: longhorn-system, name: of-resynced}
spec: {volume: pv-data}
status: {creationTime: '2026-03-02T07:00:00Z', readyToUse: true, userCreated: true}
---
apiVersion: longhorn.io/v1beta2
kind: Backup
metadata: {namespace: longhorn-system, name: foreign}
spec: {snapshotName: ''}
status: {volumeName: pv-data, state: Completed, snapshotName: of-foreign, snapshotCreatedAt: '2026-03-02T09:00:00Z', backupCreatedAt: '2026-03-02T09:10:00Z', url: 's3://vault@us-east-1/?backup=foreign&volume=pv-data'}
