# Each claim goes by its own time. VolSync's is the end of a run, and is useless without its duration.
---
apiVersion: replication.storage.openshift.io/v1alpha1
kind: VolumeReplicationClass
metadata: {name: every-5m}
spec: {provisioner: rook-ceph.rbd.csi.ceph.com, parameters: {mirroringMode: snapshot, schedulingInterval: 5m}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: both, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-both}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-both, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-both, volumeAttributes: {clusterID: elsewhere, pool: zonal}}}
---
apiVersion: replication.storage.openshift.io/v1alpha1
kind: VolumeReplication
metadata: {namespace: shop, name: both}
spec: {autoResync: false, volumeReplicationClass: every-5m, replicationState: primary, dataSource: {kind: PersistentVolumeClaim, name: both}}
status: {state: Primary, lastCompletionTime: '2026-03-02T09:59:00Z', lastSyncTime: '2026-03-02T09:55:00Z', lastSyncDuration: 20s, conditions: [{type: Completed, status: 'True', reason: Completed, message: '', lastTransitionTime: '2026-03-02T06:00:00Z'}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: block, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-block}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-block, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-block, volumeAttributes: {clusterID: elsewhere, pool: zonal}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: files, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-files}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-files, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.cephfs.csi.ceph.com, volumeHandle: pv-files, volumeAttributes: {clusterID: elsewhere}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: files-undated, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-files-undated}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-files-undated, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.cephfs.csi.ceph.com, volumeHandle: pv-files-undated, volumeAttributes: {clusterID: elsewhere}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: left-out, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-left-out}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-left-out, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-left-out, volumeAttributes: {clusterID: elsewhere, pool: zonal}}}
---
apiVersion: ramendr.openshift.io/v1alpha1
kind: VolumeReplicationGroup
metadata: {namespace: shop, name: shop}
spec: {pvcSelector: {matchLabels: {dr: 'on'}}, replicationState: primary, s3Profiles: [east], async: {schedulingInterval: 5m}}
status: {state: Primary, lastGroupSyncTime: '2026-03-02T09:59:00Z', conditions: [{type: ClusterDataProtected, status: 'True', reason: ClusterDataProtected, message: '', lastTransitionTime: '2026-03-02T06:00:00Z'}], protectedPVCs: [{namespace: shop, name: both, lastSyncTime: '2026-03-02T09:50:00Z'}, {namespace: shop, name: block, lastSyncTime: '2026-03-02T09:54:00Z'}, {namespace: shop, name: files, lastSyncTime: '2026-03-02T09:58:00Z', protectedByVolSync: true, lastSyncDuration: 3m0s}, {namespace: shop, name: files-undated, lastSyncTime: '2026-03-02T09:58:00Z', protectedByVolSync: true}]}
