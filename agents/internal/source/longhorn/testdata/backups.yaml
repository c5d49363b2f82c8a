# Only "good" counts. Its data is from 07:00, and it is usable from 07:40.
# The endpoint of s3:// is in a Secret, so its place is a question.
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
kind: Backup
metadata: {namespace: longhorn-system, name: good}
spec: {snapshotName: of-good}
status: {volumeName: pv-data, state: Completed, snapshotName: of-good, snapshotCreatedAt: '2026-03-02T07:00:00Z', backupCreatedAt: '2026-03-02T07:40:00Z', url: 's3://vault@us-east-1/?backup=good&volume=pv-data'}
---
apiVersion: longhorn.io/v1beta2
kind: Backup
metadata: {namespace: longhorn-system, name: running}
spec: {snapshotName: of-running}
status: {volumeName: pv-data, state: InProgress, snapshotName: of-running, snapshotCreatedAt: '2026-03-02T08:00:00Z', backupCreatedAt: '', url: 's3://vault@us-east-1/?backup=running&volume=pv-data'}
---
apiVersion: longhorn.io/v1beta2
kind: Backup
metadata: {namespace: longhorn-system, name: failed}
spec: {snapshotName: of-failed}
status: {volumeName: pv-data, state: Error, snapshotName: of-failed, snapshotCreatedAt: '2026-03-02T08:10:00Z', backupCreatedAt: '2026-03-02T08:11:00Z', url: 's3://vault@us-east-1/?backup=failed&volume=pv-data'}
---
apiVersion: longhorn.io/v1beta2
kind: Backup
metadata: {namespace: longhorn-system, name: undated}
spec: {snapshotName: of-undated}
status: {volumeName: pv-data, state: Completed, snapshotName: of-undated, snapshotCreatedAt: '', backupCreatedAt: '2026-03-02T08:30:00Z', url: 's3://vault@us-east-1/?backup=undated&volume=pv-data'}
---
apiVersion: longhorn.io/v1beta2
kind: Backup
metadata: {namespace: longhorn-system, name: strange}
spec: {snapshotName: of-strange}
status: {volumeName: pv-data, state: Unknown, snapshotName: of-strange, snapshotCreatedAt: '2026-03-02T08:40:00Z', backupCreatedAt: '2026-03-02T08:41:00Z', url: 's3://vault@us-east-1/?backup=strange&volume=pv-data'}
---
apiVersion: longhorn.io/v1beta2
kind: Backup
metadata: {namespace: longhorn-system, name: deleting}
spec: {snapshotName: of-deleting}
status: {volumeName: pv-data, state: Deleting, snapshotName: of-deleting, snapshotCreatedAt: '2026-03-02T09:00:00Z', backupCreatedAt: '2026-03-02T09:01:00Z', url: 's3://vault@us-east-1/?backup=deleting&volume=pv-data'}
