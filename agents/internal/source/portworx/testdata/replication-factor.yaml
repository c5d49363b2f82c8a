# Replicas are on separate nodes, in zones that are not known. A class newer than its volume says nothing of it.
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: one, creationTimestamp: '2026-03-02T05:00:00Z'}
provisioner: pxd.portworx.com
parameters: {repl: '1'}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: unset, creationTimestamp: '2026-03-02T05:00:00Z'}
provisioner: pxd.portworx.com
parameters: {fs: ext4}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: typo, creationTimestamp: '2026-03-02T05:00:00Z'}
provisioner: pxd.portworx.com
parameters: {repl: three}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: replaced, creationTimestamp: '2026-03-02T09:00:00Z'}
provisioner: pxd.portworx.com
parameters: {repl: '3'}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: array, creationTimestamp: '2026-03-02T05:00:00Z'}
provisioner: pxd.portworx.com
parameters: {repl: '2', backend: pure_block}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: one, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-one}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-one, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, storageClassName: one, csi: {driver: pxd.portworx.com, volumeHandle: pv-one}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: two, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-two}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-two, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, storageClassName: two, csi: {driver: pxd.portworx.com, volumeHandle: pv-two}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: unset, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-unset}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-unset, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, storageClassName: unset, csi: {driver: pxd.portworx.com, volumeHandle: pv-unset}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: typo, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-typo}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-typo, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, storageClassName: typo, csi: {driver: pxd.portworx.com, volumeHandle: pv-typo}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: replaced, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-replaced}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-replaced, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, storageClassName: replaced, csi: {driver: pxd.portworx.com, volumeHandle: pv-replaced}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: array, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-array}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-array, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, storageClassName: array, csi: {driver: pxd.portworx.com, volumeHandle: pv-array}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: noted-on-the-volume, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-noted-on-the-volume}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-noted-on-the-volume, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: pxd.portworx.com, volumeHandle: pv-noted-on-the-volume, volumeAttributes: {repl: '3'}}}
