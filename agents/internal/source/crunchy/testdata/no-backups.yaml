# With no spec.backups there is no archive. Patroni is paused too.
---
apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {namespace: shop, name: hippo, creationTimestamp: '2026-02-01T00:00:00Z'}
spec:
  postgresVersion: 16
  instances: [{replicas: 2, dataVolumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
  patroni: {dynamicConfiguration: {pause: true}}
