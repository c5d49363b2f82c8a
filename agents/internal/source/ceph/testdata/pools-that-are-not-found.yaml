# The user is still asked.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: no-pool, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-no-pool}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-no-pool, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-no-pool, volumeAttributes: {clusterID: rook-ceph, pool: gone}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: no-cluster, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-no-cluster}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-no-cluster, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-no-cluster, volumeAttributes: {clusterID: elsewhere, pool: zonal}}}
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {namespace: rook-ceph, name: no-size}
spec: {replicated: {size: 0}}
status: {phase: Ready}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: no-size, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-no-size}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-no-size, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-no-size, volumeAttributes: {clusterID: rook-ceph, pool: no-size}}}
