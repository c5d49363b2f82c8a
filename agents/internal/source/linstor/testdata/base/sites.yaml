# Two sites with two nodes each, a third for the tiebreaker, and MariaDB on a1.
---
apiVersion: v1
kind: Node
metadata:
  name: a1
  labels: {kubernetes.io/hostname: a1, topology.kubernetes.io/zone: dc-a, topology.kubernetes.io/region: site-a}
---
apiVersion: v1
kind: Node
metadata:
  name: a2
  labels: {kubernetes.io/hostname: a2, topology.kubernetes.io/zone: dc-a, topology.kubernetes.io/region: site-a}
---
apiVersion: v1
kind: Node
metadata:
  name: b1
  labels: {kubernetes.io/hostname: b1, topology.kubernetes.io/zone: dc-b, topology.kubernetes.io/region: site-b}
---
apiVersion: v1
kind: Node
metadata:
  name: b2
  labels: {kubernetes.io/hostname: b2, topology.kubernetes.io/zone: dc-b, topology.kubernetes.io/region: site-b}
---
apiVersion: v1
kind: Node
metadata:
  name: c1
  labels: {kubernetes.io/hostname: c1, topology.kubernetes.io/zone: dc-c, topology.kubernetes.io/region: site-c}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: high-available}
provisioner: linstor.csi.linbit.com
parameters:
  linstor.csi.linbit.com/placementCount: '4'
  linstor.csi.linbit.com/resourceGroup: high-available
  linstor.csi.linbit.com/xReplicasOnDifferent: 'topology.kubernetes.io/zone: 2'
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
  storageClassName: high-available
  csi: {driver: linstor.csi.linbit.com, volumeHandle: pv-data}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: mariadb}
spec:
  nodeName: a1
  containers: [{name: db, image: mariadb}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
status: {phase: Running}
