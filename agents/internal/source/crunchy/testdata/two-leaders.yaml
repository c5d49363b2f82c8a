# A second pod has the role master.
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
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {namespace: shop, name: hippo-c, labels: {postgres-operator.crunchydata.com/cluster: hippo, postgres-operator.crunchydata.com/instance: hippo-c}}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: shop
  name: hippo-c-0
  labels: {postgres-operator.crunchydata.com/cluster: hippo, postgres-operator.crunchydata.com/instance: hippo-c, postgres-operator.crunchydata.com/role: master}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: hippo-c, uid: hippo-c, controller: true}]
spec: {nodeName: n1, volumes: [{name: data, persistentVolumeClaim: {claimName: hippo-c-pgdata}}]}
status: {phase: Running}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: hippo-c-pgdata, creationTimestamp: '2026-02-01T00:00:10Z', labels: {postgres-operator.crunchydata.com/cluster: hippo, postgres-operator.crunchydata.com/instance: hippo-c}}
spec: {volumeName: pv-hippo-c-pgdata}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-hippo-c-pgdata}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-hippo-c-pgdata}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}
