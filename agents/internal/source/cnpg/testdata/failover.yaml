# The primary changed at 06:00, and no backup is newer.
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {namespace: shop, name: orders, uid: uid-orders, generation: 1, creationTimestamp: '2026-03-01T00:00:00Z'}
spec: {instances: 3, backup: {retentionPolicy: '6m', barmanObjectStore: {destinationPath: 's3://backups/pg'}}}
status: {currentPrimary: orders-2, currentPrimaryTimestamp: '2026-03-02T06:00:00Z', timelineID: 2, systemID: '7001', instanceNames: [orders-1, orders-2, orders-3], conditions: [{type: ContinuousArchiving, status: 'True', reason: Archiving, message: '', lastTransitionTime: '2026-03-01T00:00:00Z'}]}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {namespace: shop, name: before, creationTimestamp: '2026-03-02T02:00:00Z'}
spec: {cluster: {name: orders}}
status: {phase: completed, startedAt: '2026-03-02T02:00:00Z', stoppedAt: '2026-03-02T02:10:00Z', instanceID: {podName: orders-1}, beginWal: '000000010000000000000010', endWal: '000000010000000000000011', destinationPath: 's3://backups/pg'}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {namespace: shop, name: old-timeline, creationTimestamp: '2026-03-02T07:00:00Z'}
spec: {cluster: {name: orders}}
status: {phase: completed, startedAt: '2026-03-02T07:00:00Z', stoppedAt: '2026-03-02T07:10:00Z', instanceID: {podName: orders-3}, beginWal: '000000010000000000000010', endWal: '000000010000000000000011', destinationPath: 's3://backups/pg'}
