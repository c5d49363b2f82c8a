# A disabled plugin archives nothing.
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {namespace: shop, name: orders, uid: uid-orders, generation: 1, creationTimestamp: '2026-03-01T00:00:00Z'}
spec: {instances: 3, plugins: [{name: barman-cloud.cloudnative-pg.io, isWALArchiver: true, parameters: {barmanObjectName: store, serverName: orders-v2}, enabled: false}]}
status: {currentPrimary: orders-1, currentPrimaryTimestamp: '2026-03-01T00:00:00Z', timelineID: 1, systemID: '7001', instanceNames: [orders-1, orders-2, orders-3], conditions: [{type: ContinuousArchiving, status: 'True', reason: Archiving, message: '', lastTransitionTime: '2026-03-01T00:00:00Z'}]}
---
apiVersion: barmancloud.cnpg.io/v1
kind: ObjectStore
metadata: {namespace: shop, name: store}
spec: {retentionPolicy: '4w', configuration: {destinationPath: 's3://backups/pg'}}
status: {serverRecoveryWindow: {orders-v2: {firstRecoverabilityPoint: '2026-03-02T04:10:00Z'}}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {namespace: shop, name: kept, creationTimestamp: '2026-03-02T04:00:00Z'}
spec: {cluster: {name: orders}, method: plugin, pluginConfiguration: {name: barman-cloud.cloudnative-pg.io}}
status: {phase: completed, startedAt: '2026-03-02T04:00:00Z', stoppedAt: '2026-03-02T04:10:00Z', instanceID: {podName: orders-1}, beginWal: '000000010000000000000010', endWal: '000000010000000000000011'}
