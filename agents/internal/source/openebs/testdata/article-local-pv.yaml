# PostgreSQL on Local PV, with no replica: its only copy is on one node.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: data}
spec: {volumeName: pv-data}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-data}
spec:
  capacity: {storage: 10Gi}
  local: {path: /var/openebs/local/pv}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [host-b1]}]}]}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: postgres}
spec:
  nodeName: b1
  containers: [{name: db, image: postgres}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
status: {phase: Running}
