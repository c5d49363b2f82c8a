# Which workload a claim belongs to, and what leaves the cluster.
---
apiVersion: v1
kind: Namespace
metadata: {name: shop, annotations: {highwater.dev/tier: silver, contact: private}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {namespace: shop, name: orders, labels: {app: orders, customer: private}, annotations: {highwater.dev/rpo: 15m, kubectl.kubernetes.io/last-applied-configuration: private}}
spec:
  volumeClaimTemplates: [{metadata: {name: data}}]
  template: {metadata: {annotations: {highwater.dev/rpo: 1d, highwater.dev/owner: payments}}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: orders-0, ownerReferences: [{kind: StatefulSet, name: orders, controller: true}]}
spec:
  nodeName: n1
  volumes: [{name: data-orders-0, persistentVolumeClaim: {claimName: data-orders-0}}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: data-orders-0}
spec:
  volumeName: pv-data-orders-0
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-data-orders-0}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-data-orders-0}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: data-orders-1}
spec:
  volumeName: pv-data-orders-1
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-data-orders-1}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-data-orders-1}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1b]}]}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: shop, name: wiki}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: wiki-5d9c-abcde, ownerReferences: [{kind: ReplicaSet, name: wiki-5d9c, controller: true}], labels: {pod-template-hash: 5d9c}}
spec:
  nodeName: n1
  volumes: [{name: wiki, persistentVolumeClaim: {claimName: wiki}}]
  tolerations: [{key: node.kubernetes.io/unreachable, effect: NoExecute, tolerationSeconds: 60}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: wiki}
spec:
  volumeName: pv-wiki
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-wiki}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-wiki}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: shop, name: scaled-to-zero}
spec:
  template: {spec: {volumes: [{name: idle, persistentVolumeClaim: {claimName: idle}}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: idle}
spec:
  volumeName: pv-idle
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-idle}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-idle}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: shop, name: stateless}
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: shop, name: target-without-volume, annotations: {highwater.dev/rpo: 1h}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: pg-1, ownerReferences: [{kind: Cluster, name: pg, controller: true}], annotations: {highwater.dev/rpo: '0'}}
spec:
  nodeName: n1
  volumes: [{name: pg-1, persistentVolumeClaim: {claimName: pg-1}}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: pg-1}
spec:
  volumeName: pv-pg-1
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-pg-1}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-pg-1}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: pg-2, ownerReferences: [{kind: Cluster, name: pg, controller: true}]}
spec:
  volumeName: pv-pg-2
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-pg-2}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-pg-2}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1b]}]}]}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: export-29-x, ownerReferences: [{kind: Job, name: export-29, controller: true}]}
spec:
  nodeName: n1
  volumes: [{name: mounted-by-job, persistentVolumeClaim: {claimName: mounted-by-job}}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: mounted-by-job}
spec:
  volumeName: pv-mounted-by-job
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-mounted-by-job}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-mounted-by-job}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: finished}
spec:
  nodeName: n1
  volumes: [{name: left-behind, persistentVolumeClaim: {claimName: left-behind}}]
status: {phase: Succeeded}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: left-behind}
spec:
  volumeName: pv-left-behind
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-left-behind}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-left-behind}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: ephemeral, ownerReferences: [{kind: Pod, name: web, controller: true}]}
spec:
  volumeName: pv-ephemeral
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-ephemeral}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-ephemeral}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: never-bound}
status: {phase: Pending}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: lost}
spec:
  volumeName: pv-lost
status: {phase: Lost}
