# ContinuousArchiving is True, and the log is thrown away.
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {namespace: shop, name: orders, uid: uid-orders, generation: 1, creationTimestamp: '2026-03-01T00:00:00Z', annotations: {highwater.dev/rpo: '5m'}}
spec: {instances: 3, failoverDelay: 20}
status: {currentPrimary: orders-1, currentPrimaryTimestamp: '2026-03-01T00:00:00Z', timelineID: 1, systemID: '7001', instanceNames: [orders-1, orders-2, orders-3], conditions: [{type: ContinuousArchiving, status: 'True', reason: Archiving, message: '', lastTransitionTime: '2026-03-01T00:00:00Z'}]}
