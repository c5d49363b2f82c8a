# One workload. The repository's claim is none, and its backups die with the cluster.
---
apiVersion: postgres-operator.crunchydata.com/v1beta1
kind: PostgresCluster
metadata: {namespace: shop, name: hippo, creationTimestamp: '2026-02-01T00:00:00Z', labels: {app: shop, team: x}, annotations: {highwater.dev/rpo: 1h, other: x}}
spec:
  postgresVersion: 16
  instances: [{replicas: 2, dataVolumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
  patroni: {leaderLeaseDurationSeconds: 60, syncPeriodSeconds: 5}
  backups:
    pgbackrest:
      global: {repo1-retention-full: '2', repo2-retention-full: '14', repo2-retention-full-type: time}
      repos:
        - {name: repo1, volume: {volumeClaimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}, schedules: {full: '0 1 * * *'}}
        - {name: repo2, s3: {bucket: backups, endpoint: s3.eu-west-2.amazonaws.com, region: eu-west-2}, schedules: {full: '0 1 * * *'}}
status:
  pgbackrest:
    repos: [{name: repo1, stanzaCreated: true}, {name: repo2, stanzaCreated: true}]
    scheduledBackups:
      - {repo: repo1, type: full, startTime: '2026-03-02T01:00:00Z', completionTime: '2026-03-02T01:10:00Z', succeeded: 1}
      - {repo: repo2, type: full, startTime: '2026-03-01T01:00:00Z', completionTime: '2026-03-01T01:10:00Z', succeeded: 1}
