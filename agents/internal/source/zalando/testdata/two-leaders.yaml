# Neither counts as holding every write.
---
apiVersion: acid.zalan.do/v1
kind: postgresql
metadata: {namespace: shop, name: acid, annotations: {highwater.dev/rpo.zone: 1m}}
spec: {teamId: acid, numberOfInstances: 2, postgresql: {version: '17'}, volume: {size: 1Gi}}
status: {PostgresClusterStatus: SyncFailed}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: shop
  name: acid-0
  labels: {application: spilo, cluster-name: acid, spilo-role: master}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: acid, uid: acid, controller: true}]
spec:
  nodeName: n0
  containers: [{name: postgres, image: spilo}]
  volumes: [{name: pgdata, persistentVolumeClaim: {claimName: pgdata-acid-0}}]
status: {phase: Running}
