# Backups that show only as environment are unknown.
---
apiVersion: acid.zalan.do/v1
kind: postgresql
metadata: {namespace: shop, name: acid, annotations: {highwater.dev/rpo.zone: 1m}}
spec: {teamId: acid, numberOfInstances: 2, postgresql: {version: '17'}, volume: {size: 1Gi}}
status: {PostgresClusterStatus: Running}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: shop
  name: acid-1
  labels: {application: spilo, cluster-name: acid, spilo-role: master}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: acid, uid: acid, controller: true}]
spec:
  nodeName: n1
  containers: [{name: postgres, image: spilo, env: [{name: WAL_S3_BUCKET, value: wal}, {name: AWS_SECRET_ACCESS_KEY, value: never-sent}]}]
  volumes: [{name: pgdata, persistentVolumeClaim: {claimName: pgdata-acid-1}}]
status: {phase: Running}
