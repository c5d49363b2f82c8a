# File systems, and drivers that the agent does not know.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: efs}
spec:
  volumeName: pv-efs
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-efs}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: efs.csi.aws.com, volumeHandle: 'fs-12::fsap-3'}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: nfs-outside}
spec:
  volumeName: pv-nfs-outside
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-nfs-outside}
spec:
  capacity: {storage: 1Gi}
  nfs: {server: 10.9.9.9, path: /x}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: nfs-on-a-node}
spec:
  volumeName: pv-nfs-on-a-node
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-nfs-on-a-node}
spec:
  capacity: {storage: 1Gi}
  nfs: {server: 10.0.0.2, path: /x}
---
apiVersion: v1
kind: Service
metadata: {namespace: shop, name: nfs}
spec:
  clusterIP: 10.96.0.7
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: nfs-behind-service-ip}
spec:
  volumeName: pv-nfs-behind-service-ip
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-nfs-behind-service-ip}
spec:
  capacity: {storage: 1Gi}
  nfs: {server: 10.96.0.7, path: /x}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: nfs-behind-service-name}
spec:
  volumeName: pv-nfs-behind-service-name
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-nfs-behind-service-name}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: nfs.csi.k8s.io, volumeHandle: h, volumeAttributes: {server: nfs.shop.svc.cluster.local}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: unknown}
spec:
  volumeName: pv-unknown
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-unknown}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: san.example.com, volumeHandle: lun-1}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: on-unknown-driver}
spec:
  nodeName: n1
  volumes: [{name: unknown, persistentVolumeClaim: {claimName: unknown}}]
