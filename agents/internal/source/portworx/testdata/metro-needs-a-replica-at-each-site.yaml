# One replica, or replicas that the class places, may all be here.
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: ClusterDomainsStatus
metadata: {name: px}
status: {localDomain: east, clusterDomainInfos: [{name: east, state: Active, syncStatus: InSync}, {name: west, state: Active, syncStatus: InSync}, {name: witness, state: Active, syncStatus: InSync}]}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: one, creationTimestamp: '2026-03-02T05:00:00Z'}
provisioner: pxd.portworx.com
parameters: {repl: '1'}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: pinned, creationTimestamp: '2026-03-02T05:00:00Z'}
provisioner: pxd.portworx.com
parameters: {repl: '2', zones: eu-1a}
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
metadata: {namespace: shop, name: pinned, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-pinned}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-pinned, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, storageClassName: pinned, csi: {driver: pxd.portworx.com, volumeHandle: pv-pinned}}
