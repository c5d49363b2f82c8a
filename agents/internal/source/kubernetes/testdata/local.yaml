# Volumes on one node.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: by-hostname-label}
spec:
  volumeName: pv-by-hostname-label
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-by-hostname-label}
spec:
  capacity: {storage: 1Gi}
  local: {path: /mnt/a}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [host-n2]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: openebs-lvm}
spec:
  volumeName: pv-openebs-lvm
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-openebs-lvm}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: local.csi.openebs.io, volumeHandle: x}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: openebs.io/nodename, operator: In, values: [n1]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: openebs-zfs}
spec:
  volumeName: pv-openebs-zfs
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-openebs-zfs}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: zfs.csi.openebs.io, volumeHandle: y}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: openebs.io/nodeid, operator: In, values: [n2]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: node-is-gone}
spec:
  volumeName: pv-node-is-gone
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-node-is-gone}
spec:
  capacity: {storage: 1Gi}
  local: {path: /mnt/a}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [host-n9]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: on-either-node}
spec:
  volumeName: pv-on-either-node
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-on-either-node}
spec:
  capacity: {storage: 1Gi}
  local: {path: /mnt/a}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [host-n1]}]}, {matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [host-n2]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: host-path-follows-pod}
spec:
  volumeName: pv-host-path-follows-pod
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-host-path-follows-pod}
spec:
  capacity: {storage: 1Gi}
  hostPath: {path: /data}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: legacy}
spec:
  nodeName: n2
  volumes: [{name: host-path-follows-pod, persistentVolumeClaim: {claimName: host-path-follows-pod}}]
