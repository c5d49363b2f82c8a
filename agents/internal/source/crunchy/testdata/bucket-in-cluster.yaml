# MinIO behind a Service dies with the cluster.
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
        - {name: repo1, s3: {bucket: backups, endpoint: 'minio.storage.svc:9000', region: us-east-1}, schedules: {full: '0 1 * * *'}}
status:
  pgbackrest:
    repos: [{name: repo1, stanzaCreated: true}]
    scheduledBackups:
      - {repo: repo1, type: full, startTime: '2026-03-02T01:00:00Z', completionTime: '2026-03-02T01:10:00Z', succeeded: 1}
