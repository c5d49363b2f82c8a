# Only the first backup exists.
---
apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {namespace: shop, name: hippo, creationTimestamp: '2026-02-01T00:00:00Z'}
spec:
  postgresVersion: 16
  instances: [{replicas: 2, dataVolumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
  backups:
    pgbackrest:
      repos:
        - {name: repo1, volume: {volumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
status:
  conditions: [{type: PGBackRestReplicaCreate, status: 'True', reason: RepoBackupComplete, message: done, lastTransitionTime: '2026-02-01T00:03:00Z'}]
  pgbackrest:
    repos: [{name: repo1, stanzaCreated: true, replicaCreateBackupComplete: true}]
