# A backup from before the repository's claim is not in it, and repo2 has no claim.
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
        - {name: repo1, volume: {volumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}, schedules: {full: '0 1 * * *'}}
        - {name: repo2, volume: {volumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}, schedules: {full: '0 1 * * *'}}
status:
  pgbackrest:
    repos: [{name: repo1, stanzaCreated: true}, {name: repo2, stanzaCreated: true}]
    scheduledBackups:
      - {repo: repo1, type: full, startTime: '2026-01-31T01:00:00Z', completionTime: '2026-01-31T01:10:00Z', succeeded: 1}
      - {repo: repo2, type: full, startTime: '2026-03-02T01:00:00Z', completionTime: '2026-03-02T01:10:00Z', succeeded: 1}
