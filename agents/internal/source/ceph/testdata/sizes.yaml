# Size 2 takes writes on one copy unless min_size is set. Size 4 finds only three zones.
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {namespace: rook-ceph, name: one}
spec: {replicated: {size: 1}}
status: {phase: Ready}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: one, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-one}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-one, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-one, volumeAttributes: {clusterID: rook-ceph, pool: one}}}
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {namespace: rook-ceph, name: two}
spec: {failureDomain: zone, replicated: {size: 2}}
status: {phase: Ready}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: two, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-two}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-two, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-two, volumeAttributes: {clusterID: rook-ceph, pool: two}}}
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {namespace: rook-ceph, name: two-strict}
spec: {failureDomain: zone, replicated: {size: 2}, parameters: {min_size: '2'}}
status: {phase: Ready}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: two-strict, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-two-strict}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-two-strict, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-two-strict, volumeAttributes: {clusterID: rook-ceph, pool: two-strict}}}
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {namespace: rook-ceph, name: four}
spec: {failureDomain: zone, replicated: {size: 4}}
status: {phase: Ready}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: four, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-four}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-four, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-four, volumeAttributes: {clusterID: rook-ceph, pool: four}}}
