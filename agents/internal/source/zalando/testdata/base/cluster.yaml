# A standby in zone a, and the primary in zone b.
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {namespace: shop, name: acid}
spec: {volumeClaimTemplates: [{metadata: {name: pgdata}}]}
---
apiVersion: v1
kind: Node
metadata: {name: n0, labels: {kubernetes.io/hostname: n0, topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: pgdata-acid-0, creationTimestamp: '2026-02-01T00:00:10Z'}
spec: {volumeName: pv-acid-0}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-acid-0}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-acid-0}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: shop
  name: acid-0
  labels: {application: spilo, cluster-name: acid, spilo-role: replica}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: acid, uid: acid, controller: true}]
spec:
  nodeName: n0
  containers: [{name: postgres, image: spilo}]
  volumes: [{name: pgdata, persistentVolumeClaim: {claimName: pgdata-acid-0}}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: n1, labels: {kubernetes.io/hostname: n1, topology.kubernetes.io/zone: eu-1b, topology.kubernetes.io/region: eu-1}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: pgdata-acid-1, creationTimestamp: '2026-02-01T00:00:10Z'}
spec: {volumeName: pv-acid-1}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-acid-1}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-acid-1}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1b]}]}]}}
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
  containers: [{name: postgres, image: spilo}]
  volumes: [{name: pgdata, persistentVolumeClaim: {claimName: pgdata-acid-1}}]
status: {phase: Running}
