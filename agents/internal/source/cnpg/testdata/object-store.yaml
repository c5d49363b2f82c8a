# A backup that retention removed, one of the primary, one of a standby, one sent elsewhere and one of an earlier cluster.
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {namespace: shop, name: orders, uid: uid-orders, generation: 1, creationTimestamp: '2026-03-01T00:00:00Z'}
spec: {instances: 3, backup: {retentionPolicy: '6m', barmanObjectStore: {destinationPath: 's3://backups/pg'}}}
status: {currentPrimary: orders-1, currentPrimaryTimestamp: '2026-03-01T00:00:00Z', timelineID: 1, systemID: '7001', instanceNames: [orders-1, orders-2, orders-3], conditions: [{type: ContinuousArchiving, status: 'True', reason: Archiving, message: '', lastTransitionTime: '2026-03-01T00:00:00Z'}], firstRecoverabilityPoint: '2026-03-02T02:10:00Z'}
---
apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata: {namespace: shop, name: nightly}
spec: {cluster: {name: orders}, schedule: '0 0 2 * * *'}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {namespace: shop, name: expired, creationTimestamp: '2026-03-02T01:00:00Z'}
spec: {cluster: {name: orders}}
status: {phase: completed, startedAt: '2026-03-02T01:00:00Z', stoppedAt: '2026-03-02T01:10:00Z', instanceID: {podName: orders-1}, beginWal: '000000010000000000000010', endWal: '000000010000000000000011', destinationPath: 's3://backups/pg'}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {namespace: shop, name: of-primary, creationTimestamp: '2026-03-02T02:00:00Z', labels: {cnpg.io/scheduled-backup: nightly}}
spec: {cluster: {name: orders}}
status: {phase: completed, startedAt: '2026-03-02T02:00:00Z', stoppedAt: '2026-03-02T02:10:00Z', instanceID: {podName: orders-1}, beginWal: '000000010000000000000010', endWal: '000000010000000000000011', destinationPath: 's3://backups/pg'}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {namespace: shop, name: of-standby, creationTimestamp: '2026-03-02T03:00:00Z'}
spec: {cluster: {name: orders}}
status: {phase: completed, startedAt: '2026-03-02T03:00:00Z', stoppedAt: '2026-03-02T03:10:00Z', instanceID: {podName: orders-2}, beginWal: '000000010000000000000010', endWal: '000000010000000000000011', destinationPath: 's3://backups/pg'}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {namespace: shop, name: elsewhere, creationTimestamp: '2026-03-02T04:00:00Z'}
spec: {cluster: {name: orders}}
status: {phase: completed, startedAt: '2026-03-02T04:00:00Z', stoppedAt: '2026-03-02T04:10:00Z', instanceID: {podName: orders-1}, beginWal: '000000010000000000000010', endWal: '000000010000000000000011', destinationPath: 's3://old/pg'}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {namespace: shop, name: earlier-cluster, creationTimestamp: '2026-03-02T05:00:00Z'}
spec: {cluster: {name: orders}}
status: {phase: completed, startedAt: '2026-02-01T00:00:00Z', stoppedAt: '2026-03-02T05:10:00Z', instanceID: {podName: orders-1}, beginWal: '000000010000000000000010', endWal: '000000010000000000000011', destinationPath: 's3://backups/pg'}
