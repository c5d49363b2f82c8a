# Retention may have removed all but the newest full, diff and incr backups.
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
        - {name: repo1, s3: {bucket: backups, endpoint: s3.eu-west-2.amazonaws.com, region: eu-west-2}, schedules: {full: '0 1 * * 0', differential: '0 2 * * *', incremental: '0 3-23 * * *'}}
status:
  pgbackrest:
    repos: [{name: repo1, stanzaCreated: true}]
    scheduledBackups:
      - {repo: repo1, type: full, startTime: '2026-02-22T01:00:00Z', completionTime: '2026-02-22T01:10:00Z', succeeded: 1}
      - {repo: repo1, type: diff, startTime: '2026-02-28T02:00:00Z', completionTime: '2026-02-28T02:10:00Z', succeeded: 1}
      - {repo: repo1, type: full, startTime: '2026-03-01T01:00:00Z', completionTime: '2026-03-01T01:10:00Z', succeeded: 1}
      - {repo: repo1, type: incr, startTime: '2026-03-01T23:00:00Z', completionTime: '2026-03-01T23:10:00Z', succeeded: 1}
      - {repo: repo1, type: diff, startTime: '2026-03-02T02:00:00Z', completionTime: '2026-03-02T02:10:00Z', succeeded: 1}
      - {repo: repo1, type: incr, startTime: '2026-03-02T09:00:00Z', completionTime: '2026-03-02T09:10:00Z', succeeded: 1}
