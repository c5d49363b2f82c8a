# "data" has no label, and so joins the group "default". "named" names a job, and leaves that group.
# "orphan" is in a group with only a job that makes no copies.
---
apiVersion: longhorn.io/v1beta2
kind: RecurringJob
metadata: {namespace: longhorn-system, name: weekdays}
spec: {task: backup, cron: 0 7 * * 1-5, groups: [default], retain: 7}
---
apiVersion: longhorn.io/v1beta2
kind: RecurringJob
metadata: {namespace: longhorn-system, name: hourly}
spec: {task: snapshot-force-create, cron: 0 * * * *, groups: [], retentionPolicy: age-based, retainAge: 24h}
---
apiVersion: longhorn.io/v1beta2
kind: RecurringJob
metadata: {namespace: longhorn-system, name: trim}
spec: {task: filesystem-trim, cron: 0 3 * * *, groups: [default, other], retain: 7}
---
apiVersion: longhorn.io/v1beta2
kind: RecurringJob
metadata: {namespace: longhorn-system, name: garbled}
spec: {task: snapshot, cron: often, groups: [default], retain: 7}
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
metadata: {namespace: longhorn-system, name: b1}
spec: {snapshotName: of-b1}
status: {volumeName: pv-data, state: Completed, snapshotName: of-b1, snapshotCreatedAt: '2026-03-02T07:00:00Z', backupCreatedAt: '2026-03-02T07:10:00Z', url: 's3://vault@us-east-1/?backup=b1&volume=pv-data', labels: {RecurringJob: weekdays}}
---
apiVersion: longhorn.io/v1beta2
kind: Snapshot
metadata: {namespace: longhorn-system, name: of-b1}
spec: {volume: pv-data}
status: {creationTime: '2026-03-02T07:00:00Z', readyToUse: true, userCreated: true, labels: {RecurringJob: weekdays}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: named}
spec: {volumeName: pv-named}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-named}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-named}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-named, creationTimestamp: '2026-03-02T06:00:00Z', labels: {recurring-job.longhorn.io/hourly: enabled}}
spec: {numberOfReplicas: 1}
status: {state: attached, robustness: healthy}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: named-a1}
spec: {volumeName: pv-named, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Engine
metadata: {namespace: longhorn-system, name: named-e}
spec: {volumeName: pv-named, active: true}
status: {replicaModeMap: {named-a1: RW}}
---
apiVersion: longhorn.io/v1beta2
kind: Snapshot
metadata: {namespace: longhorn-system, name: s1}
spec: {volume: pv-named}
status: {creationTime: '2026-03-02T09:00:00Z', readyToUse: true, userCreated: true, labels: {RecurringJob: hourly}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: orphan}
spec: {volumeName: pv-orphan}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-orphan}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-orphan}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-orphan, creationTimestamp: '2026-03-02T06:00:00Z', labels: {recurring-job-group.longhorn.io/other: enabled}}
spec: {numberOfReplicas: 1}
status: {state: attached, robustness: healthy}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: orphan-a1}
spec: {volumeName: pv-orphan, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Engine
metadata: {namespace: longhorn-system, name: orphan-e}
spec: {volumeName: pv-orphan, active: true}
status: {replicaModeMap: {orphan-a1: RW}}
