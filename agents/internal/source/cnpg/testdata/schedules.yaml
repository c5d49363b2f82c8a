# Five fields run hourly. Also a paused, a failing, a hung and an unreadable schedule, and an unknown phase.
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {namespace: shop, name: orders, uid: uid-orders, generation: 1, creationTimestamp: '2026-03-01T00:00:00Z'}
spec: {instances: 3, backup: {retentionPolicy: '6m', barmanObjectStore: {destinationPath: 's3://backups/pg'}}}
status: {currentPrimary: orders-1, currentPrimaryTimestamp: '2026-03-01T00:00:00Z', timelineID: 1, systemID: '7001', instanceNames: [orders-1, orders-2, orders-3], conditions: [{type: ContinuousArchiving, status: 'True', reason: Archiving, message: '', lastTransitionTime: '2026-03-01T00:00:00Z'}]}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {namespace: shop, name: five}
spec: {cluster: {name: orders}, schedule: '0 2 * * *'}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {namespace: shop, name: paused}
spec: {cluster: {name: orders}, schedule: '0 0 2 * * 1-5', suspend: true}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {namespace: shop, name: failing}
spec: {cluster: {name: orders}, schedule: '@daily'}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {namespace: shop, name: hung}
spec: {cluster: {name: orders}, schedule: '@hourly'}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {namespace: shop, name: unreadable}
spec: {cluster: {name: orders}, schedule: nightly}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {namespace: shop, name: broke, creationTimestamp: '2026-03-02T02:00:00Z', labels: {cnpg.io/scheduled-backup: failing}}
spec: {cluster: {name: orders}}
status: {phase: failed, startedAt: '2026-03-02T02:00:00Z', instanceID: {podName: orders-1}, beginWal: '000000010000000000000010', endWal: '000000010000000000000011', destinationPath: 's3://backups/pg', error: 'password=secret'}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {namespace: shop, name: stuck, creationTimestamp: '2026-03-02T03:00:00Z', labels: {cnpg.io/scheduled-backup: hung}}
spec: {cluster: {name: orders}}
status: {phase: running, startedAt: '2026-03-02T03:00:00Z', instanceID: {podName: orders-1}, beginWal: '000000010000000000000010', endWal: '000000010000000000000011', destinationPath: 's3://backups/pg'}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {namespace: shop, name: odd, creationTimestamp: '2026-03-02T04:00:00Z'}
spec: {cluster: {name: orders}}
status: {phase: Completed, startedAt: '2026-03-02T04:00:00Z', instanceID: {podName: orders-1}, beginWal: '000000010000000000000010', endWal: '000000010000000000000011', destinationPath: 's3://backups/pg'}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {namespace: shop, name: undated, creationTimestamp: '2026-03-02T05:00:00Z'}
spec: {cluster: {name: orders}}
status: {phase: completed, stoppedAt: '2026-03-02T05:10:00Z', instanceID: {podName: orders-1}, beginWal: '000000010000000000000010', endWal: '000000010000000000000011', destinationPath: 's3://backups/pg'}
