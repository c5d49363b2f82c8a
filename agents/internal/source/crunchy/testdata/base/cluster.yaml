# A standby in zone a, the primary in zone b, and a repository's claim in zone a.
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: Node
metadata: {name: n1, labels: {kubernetes.io/hostname: n1, topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
---
apiVersion: v1
kind: Node
metadata: {name: n2, labels: {kubernetes.io/hostname: n2, topology.kubernetes.io/zone: eu-1b, topology.kubernetes.io/region: eu-1}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {namespace: shop, name: hippo-a, labels: {postgres-operator.crunchydata.com/cluster: hippo, postgres-operator.crunchydata.com/instance: hippo-a}}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: shop
  name: hippo-a-0
  labels: {postgres-operator.crunchydata.com/cluster: hippo, postgres-operator.crunchydata.com/instance: hippo-a, postgres-operator.crunchydata.com/role: replica}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: hippo-a, uid: hippo-a, controller: true}]
spec: {nodeName: n1, volumes: [{name: data, persistentVolumeClaim: {claimName: hippo-a-pgdata}}]}
status: {phase: Running}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: hippo-a-pgdata, creationTimestamp: '2026-02-01T00:00:10Z', labels: {postgres-operator.crunchydata.com/cluster: hippo, postgres-operator.crunchydata.com/instance: hippo-a, postgres-operator.crunchydata.com/role: pgdata}}
spec: {volumeName: pv-hippo-a-pgdata}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-hippo-a-pgdata}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-hippo-a-pgdata}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {namespace: shop, name: hippo-b, labels: {postgres-operator.crunchydata.com/cluster: hippo, postgres-operator.crunchydata.com/instance: hippo-b}}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: shop
  name: hippo-b-0
  labels: {postgres-operator.crunchydata.com/cluster: hippo, postgres-operator.crunchydata.com/instance: hippo-b, postgres-operator.crunchydata.com/role: master}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: hippo-b, uid: hippo-b, controller: true}]
spec: {nodeName: n2, volumes: [{name: data, persistentVolumeClaim: {claimName: hippo-b-pgdata}}]}
status: {phase: Running}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: hippo-b-pgdata, creationTimestamp: '2026-02-01T00:00:10Z', labels: {postgres-operator.crunchydata.com/cluster: hippo, postgres-operator.crunchydata.com/instance: hippo-b, postgres-operator.crunchydata.com/role: pgdata}}
spec: {volumeName: pv-hippo-b-pgdata}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-hippo-b-pgdata}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-hippo-b-pgdata}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1b]}]}]}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {namespace: shop, name: hippo-repo-host, labels: {postgres-operator.crunchydata.com/cluster: hippo, postgres-operator.crunchydata.com/pgbackrest-dedicated: ''}}
---
apiVersion: v1
kind: Pod
metadata:
  namespace: shop
  name: hippo-repo-host-0
  labels: {postgres-operator.crunchydata.com/cluster: hippo, postgres-operator.crunchydata.com/pgbackrest-dedicated: ''}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: hippo-repo-host, uid: hippo-repo-host, controller: true}]
spec: {nodeName: n1, volumes: [{name: data, persistentVolumeClaim: {claimName: hippo-repo1}}]}
status: {phase: Running}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: hippo-repo1, creationTimestamp: '2026-02-01T00:00:10Z', labels: {postgres-operator.crunchydata.com/cluster: hippo, postgres-operator.crunchydata.com/pgbackrest-repo: repo1}}
spec: {volumeName: pv-hippo-repo1}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-hippo-repo1}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-hippo-repo1}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}
