# A delayed replica cluster with the same system id.
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {namespace: shop, name: orders, uid: uid-orders, generation: 1, creationTimestamp: '2026-03-01T00:00:00Z'}
spec: {instances: 3}
status: {currentPrimary: orders-1, currentPrimaryTimestamp: '2026-03-01T00:00:00Z', timelineID: 1, systemID: '7001', instanceNames: [orders-1, orders-2, orders-3], conditions: [{type: ContinuousArchiving, status: 'True', reason: Archiving, message: '', lastTransitionTime: '2026-03-01T00:00:00Z'}]}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {namespace: shop, name: mirror, uid: uid-mirror, generation: 1, creationTimestamp: '2026-03-01T00:00:00Z'}
spec: {instances: 1, replica: {primary: orders, source: orders, minApplyDelay: '1h'}, backup: {retentionPolicy: '6m', barmanObjectStore: {destinationPath: 's3://backups/pg'}}}
status: {currentPrimary: mirror-1, currentPrimaryTimestamp: '2026-03-01T00:00:00Z', timelineID: 1, systemID: '7001', instanceNames: [mirror-1], conditions: [{type: ContinuousArchiving, status: 'True', reason: Archiving, message: '', lastTransitionTime: '2026-03-01T00:00:00Z'}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: mirror-1, creationTimestamp: '2026-03-01T00:00:00Z', labels: {cnpg.io/cluster: mirror, cnpg.io/instanceName: mirror-1, cnpg.io/pvcRole: PG_DATA}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: mirror, uid: uid-mirror, controller: true}]}
spec: {volumeName: pv-mirror-1}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-mirror-1}
spec: {capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-mirror-1}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1b]}]}]}}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: mirror-1, labels: {cnpg.io/cluster: mirror, cnpg.io/instanceName: mirror-1}, ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: mirror, uid: uid-mirror, controller: true}]}
spec: {nodeName: node-b, volumes: [{name: pgdata, persistentVolumeClaim: {claimName: mirror-1}}]}
status: {phase: Running, podIP: '127.0.0.9', conditions: [{type: Ready, status: 'True'}]}
