# The job skips a detached and a faulted volume, is stuck on one, fails on one, and has no target for one.
# "recovered" has had a good backup since its failure.
---
apiVersion: longhorn.io/v1beta2
kind: RecurringJob
metadata: {namespace: longhorn-system, name: hourly}
spec: {task: backup, cron: 0 * * * *, groups: [default], retain: 7}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: detached}
spec: {volumeName: pv-detached}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-detached}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-detached}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-detached, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {numberOfReplicas: 1}
status: {state: detached, robustness: unknown}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: detached-a1}
spec: {volumeName: pv-detached, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: faulted}
spec: {volumeName: pv-faulted}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-faulted}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-faulted}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-faulted, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {numberOfReplicas: 1}
status: {state: detached, robustness: faulted}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: faulted-a1}
spec: {volumeName: pv-faulted, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: stuck}
spec: {volumeName: pv-stuck}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-stuck}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-stuck}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-stuck, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {numberOfReplicas: 1}
status: {state: attached, robustness: healthy}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: stuck-a1}
spec: {volumeName: pv-stuck, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Engine
metadata: {namespace: longhorn-system, name: stuck-e}
spec: {volumeName: pv-stuck, active: true}
status: {replicaModeMap: {stuck-a1: RW}}
---
apiVersion: longhorn.io/v1beta2
kind: Backup
metadata: {namespace: longhorn-system, name: stuck}
spec: {snapshotName: of-stuck}
status: {volumeName: pv-stuck, state: InProgress, snapshotName: of-stuck, snapshotCreatedAt: '2026-03-02T07:00:00Z', backupCreatedAt: '', url: 's3://vault@us-east-1/?backup=stuck&volume=pv-stuck', labels: {RecurringJob: hourly}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: failing}
spec: {volumeName: pv-failing}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-failing}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-failing}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-failing, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {numberOfReplicas: 1}
status: {state: attached, robustness: healthy}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: failing-a1}
spec: {volumeName: pv-failing, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Engine
metadata: {namespace: longhorn-system, name: failing-e}
spec: {volumeName: pv-failing, active: true}
status: {replicaModeMap: {failing-a1: RW}}
---
apiVersion: longhorn.io/v1beta2
kind: Backup
metadata: {namespace: longhorn-system, name: bad}
spec: {snapshotName: of-bad}
status: {volumeName: pv-failing, state: Error, snapshotName: of-bad, snapshotCreatedAt: '2026-03-02T09:00:00Z', backupCreatedAt: '', url: 's3://vault@us-east-1/?backup=bad&volume=pv-failing', labels: {RecurringJob: hourly}, error: secret hunter2}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: recovered}
spec: {volumeName: pv-recovered}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-recovered}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-recovered}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-recovered, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {numberOfReplicas: 1}
status: {state: attached, robustness: healthy}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: recovered-a1}
spec: {volumeName: pv-recovered, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Engine
metadata: {namespace: longhorn-system, name: recovered-e}
spec: {volumeName: pv-recovered, active: true}
status: {replicaModeMap: {recovered-a1: RW}}
---
apiVersion: longhorn.io/v1beta2
kind: Backup
metadata: {namespace: longhorn-system, name: old}
spec: {snapshotName: of-old}
status: {volumeName: pv-recovered, state: Error, snapshotName: of-old, snapshotCreatedAt: '2026-03-02T08:00:00Z', backupCreatedAt: '', url: 's3://vault@us-east-1/?backup=old&volume=pv-recovered', labels: {RecurringJob: hourly}}
---
apiVersion: longhorn.io/v1beta2
kind: Backup
metadata: {namespace: longhorn-system, name: new}
spec: {snapshotName: of-new}
status: {volumeName: pv-recovered, state: Completed, snapshotName: of-new, snapshotCreatedAt: '2026-03-02T09:00:00Z', backupCreatedAt: '2026-03-02T09:05:00Z', url: 's3://vault@us-east-1/?backup=new&volume=pv-recovered', labels: {RecurringJob: hourly}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: unset}
spec: {volumeName: pv-unset}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-unset}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-unset}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-unset, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {numberOfReplicas: 1, backupTargetName: missing}
status: {state: attached, robustness: healthy}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: unset-a1}
spec: {volumeName: pv-unset, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Engine
metadata: {namespace: longhorn-system, name: unset-e}
spec: {volumeName: pv-unset, active: true}
status: {replicaModeMap: {unset-a1: RW}}
