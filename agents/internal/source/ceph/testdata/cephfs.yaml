# A file system is as safe as the weakest pool that a volume needs.
---
apiVersion: ceph.rook.io/v1
kind: CephFilesystem
metadata: {namespace: rook-ceph, name: good}
spec: {metadataPool: {failureDomain: zone, replicated: {size: 3}}, dataPools: [{failureDomain: zone, replicated: {size: 3}}, {name: scratch, replicated: {size: 1}}], metadataServer: {activeCount: 1}}
status: {phase: Ready}
---
apiVersion: ceph.rook.io/v1
kind: CephFilesystem
metadata: {namespace: rook-ceph, name: weak}
spec: {metadataPool: {replicated: {size: 1}}, dataPools: [{failureDomain: zone, replicated: {size: 3}}], metadataServer: {activeCount: 1}}
status: {phase: Ready}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: default-pool, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-default-pool}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-default-pool, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.cephfs.csi.ceph.com, volumeHandle: pv-default-pool, volumeAttributes: {clusterID: rook-ceph, fsName: good}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: named-pool, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-named-pool}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-named-pool, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.cephfs.csi.ceph.com, volumeHandle: pv-named-pool, volumeAttributes: {clusterID: rook-ceph, fsName: good, pool: good-scratch}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: weak-metadata, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-weak-metadata}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-weak-metadata, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.cephfs.csi.ceph.com, volumeHandle: pv-weak-metadata, volumeAttributes: {clusterID: rook-ceph, fsName: weak, pool: weak-data0}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: no-such-pool, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-no-such-pool}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-no-such-pool, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.cephfs.csi.ceph.com, volumeHandle: pv-no-such-pool, volumeAttributes: {clusterID: rook-ceph, fsName: good, pool: other}}}
