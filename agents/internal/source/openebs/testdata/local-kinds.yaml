# Each kind of Local PV is on b1, and asks nothing.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: hostpath}
spec: {volumeName: pv-hostpath}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-hostpath}
spec:
  capacity: {storage: 10Gi}
  local: {path: /var/openebs/local/pv}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [host-b1]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: block}
spec: {volumeName: pv-block}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-block}
spec:
  capacity: {storage: 10Gi}
  local: {path: /dev/sdb}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [host-b1]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: device}
spec: {volumeName: pv-device}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-device}
spec:
  capacity: {storage: 10Gi}
  csi: {driver: device.csi.openebs.io, volumeHandle: pv-device}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: openebs.io/nodename, operator: In, values: [b1]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: lvm}
spec: {volumeName: pv-lvm}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-lvm}
spec:
  capacity: {storage: 10Gi}
  csi: {driver: local.csi.openebs.io, volumeHandle: pv-lvm}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: openebs.io/nodename, operator: In, values: [b1]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: zfs}
spec: {volumeName: pv-zfs}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-zfs}
spec:
  capacity: {storage: 10Gi}
  csi: {driver: zfs.csi.openebs.io, volumeHandle: pv-zfs}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: openebs.io/nodeid, operator: In, values: [b1]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: rawfile}
spec: {volumeName: pv-rawfile}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-rawfile}
spec:
  capacity: {storage: 10Gi}
  csi: {driver: rawfile.csi.openebs.io, volumeHandle: pv-rawfile}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [host-b1]}]}]}}
