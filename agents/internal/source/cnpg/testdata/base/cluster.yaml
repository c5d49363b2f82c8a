# The instances of shop/orders, one in each zone, each with a data and a WAL volume.
---
apiVersion: v1
kind: Node
metadata: {name: node-a, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
---
apiVersion: v1
kind: Node
metadata: {name: node-b, labels: {topology.kubernetes.io/zone: eu-1b, topology.kubernetes.io/region: eu-1}}
---
apiVersion: v1
kind: Node
metadata: {name: node-c, labels: {topology.kubernetes.io/zone: eu-1c, topology.kubernetes.io/region: eu-1}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: orders-1, creationTimestamp: '2026-03-01T00:00:00Z', labels: {cnpg.io/cluster: orders, cnpg.io/instanceName: orders-1, cnpg.io/pvcRole: PG_DATA}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: orders, uid: uid-orders, controller: true}]}
spec: {volumeName: pv-orders-1}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-orders-1}
spec: {capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-orders-1}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: orders-1-wal, creationTimestamp: '2026-03-01T00:00:00Z', labels: {cnpg.io/cluster: orders, cnpg.io/instanceName: orders-1, cnpg.io/pvcRole: PG_WAL}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: orders, uid: uid-orders, controller: true}]}
spec: {volumeName: pv-orders-1-wal}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-orders-1-wal}
spec: {capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-orders-1-wal}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: orders-1, labels: {cnpg.io/cluster: orders, cnpg.io/instanceName: orders-1}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: orders, uid: uid-orders, controller: true}]}
spec: {nodeName: node-a, volumes: [{name: pgdata, persistentVolumeClaim: {claimName: orders-1}}, {name: pgwal, persistentVolumeClaim: {claimName: orders-1-wal}}]}
status: {phase: Running, podIP: '127.0.0.1', conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: orders-2, creationTimestamp: '2026-03-01T00:00:00Z', labels: {cnpg.io/cluster: orders, cnpg.io/instanceName: orders-2, cnpg.io/pvcRole: PG_DATA}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: orders, uid: uid-orders, controller: true}]}
spec: {volumeName: pv-orders-2}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-orders-2}
spec: {capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-orders-2}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1b]}]}]}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: orders-2-wal, creationTimestamp: '2026-03-01T00:00:00Z', labels: {cnpg.io/cluster: orders, cnpg.io/instanceName: orders-2, cnpg.io/pvcRole: PG_WAL}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: orders, uid: uid-orders, controller: true}]}
spec: {volumeName: pv-orders-2-wal}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-orders-2-wal}
spec: {capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-orders-2-wal}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1b]}]}]}}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: orders-2, labels: {cnpg.io/cluster: orders, cnpg.io/instanceName: orders-2}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: orders, uid: uid-orders, controller: true}]}
spec: {nodeName: node-b, volumes: [{name: pgdata, persistentVolumeClaim: {claimName: orders-2}}, {name: pgwal, persistentVolumeClaim: {claimName: orders-2-wal}}]}
status: {phase: Running, podIP: '127.0.0.2', conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: orders-3, creationTimestamp: '2026-03-01T00:00:00Z', labels: {cnpg.io/cluster: orders, cnpg.io/instanceName: orders-3, cnpg.io/pvcRole: PG_DATA}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: orders, uid: uid-orders, controller: true}]}
spec: {volumeName: pv-orders-3}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-orders-3}
spec: {capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-orders-3}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1c]}]}]}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: orders-3-wal, creationTimestamp: '2026-03-01T00:00:00Z', labels: {cnpg.io/cluster: orders, cnpg.io/instanceName: orders-3, cnpg.io/pvcRole: PG_WAL}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: orders, uid: uid-orders, controller: true}]}
spec: {volumeName: pv-orders-3-wal}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-orders-3-wal}
spec: {capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-orders-3-wal}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1c]}]}]}}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: orders-3, labels: {cnpg.io/cluster: orders, cnpg.io/instanceName: orders-3}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: orders, uid: uid-orders, controller: true}]}
spec: {nodeName: node-c, volumes: [{name: pgdata, persistentVolumeClaim: {claimName: orders-3}}, {name: pgwal, persistentVolumeClaim: {claimName: orders-3-wal}}]}
status: {phase: Running, podIP: '127.0.0.3', conditions: [{type: Ready, status: 'True'}]}
