# Neither is a copy. A manual backup is finished after a failure too.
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
        - {name: repo1, s3: {bucket: backups, endpoint: s3.eu-west-2.amazonaws.com, region: eu-west-2}, schedules: {full: '0 1 * * *'}}
status:
  pgbackrest:
    repos: [{name: repo1, stanzaCreated: true}]
    scheduledBackups:
      - {repo: repo1, type: full, startTime: '2026-02-28T01:00:00Z', completionTime: '2026-02-28T01:10:00Z', succeeded: 1}
      - {repo: repo1, type: full, startTime: '2026-03-01T01:00:00Z', failed: 7}
      - {repo: repo1, type: full, startTime: '2026-03-02T01:00:00Z', active: 1, failed: 1}
    manualBackup: {id: a, finished: true, failed: 7, startTime: '2026-03-02T09:00:00Z'}
