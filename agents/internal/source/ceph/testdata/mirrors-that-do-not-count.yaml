# Never synced, not yet promoted, the receiving end, older than its claim, of another driver, and of a group.
---
apiVersion: replication.storage.openshift.io/v1alpha1
kind: VolumeReplicationClass
metadata: {name: every-5m}
spec: {provisioner: rook-ceph.rbd.csi.ceph.com, parameters: {mirroringMode: snapshot, schedulingInterval: 5m}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: never, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-never}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-never, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-never, volumeAttributes: {clusterID: elsewhere, pool: zonal}}}
---
apiVersion: replication.storage.openshift.io/v1alpha1
kind: VolumeReplication
metadata: {namespace: shop, name: never}
spec: {autoResync: false, volumeReplicationClass: every-5m, replicationState: primary, dataSource: {kind: PersistentVolumeClaim, name: never}}
status: {state: Primary, lastCompletionTime: '2026-03-02T09:59:00Z', conditions: [{type: Completed, status: 'True', reason: Completed, message: '', lastTransitionTime: '2026-03-02T06:00:00Z'}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: promoting, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-promoting}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-promoting, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-promoting, volumeAttributes: {clusterID: elsewhere, pool: zonal}}}
---
apiVersion: replication.storage.openshift.io/v1alpha1
kind: VolumeReplication
metadata: {namespace: shop, name: promoting}
spec: {autoResync: false, volumeReplicationClass: every-5m, replicationState: primary, dataSource: {kind: PersistentVolumeClaim, name: promoting}}
status: {state: Unknown, lastCompletionTime: '2026-03-02T09:59:00Z', lastSyncTime: '2026-03-02T09:55:00Z', lastSyncDuration: 20s, conditions: [{type: Completed, status: 'True', reason: Completed, message: '', lastTransitionTime: '2026-03-02T06:00:00Z'}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: secondary, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-secondary}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-secondary, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-secondary, volumeAttributes: {clusterID: elsewhere, pool: zonal}}}
---
apiVersion: replication.storage.openshift.io/v1alpha1
kind: VolumeReplication
metadata: {namespace: shop, name: secondary}
spec: {autoResync: false, volumeReplicationClass: every-5m, replicationState: secondary, dataSource: {kind: PersistentVolumeClaim, name: secondary}}
status: {state: Secondary, lastCompletionTime: '2026-03-02T09:59:00Z', lastSyncTime: '2026-03-02T09:55:00Z', lastSyncDuration: 20s, conditions: [{type: Completed, status: 'True', reason: Completed, message: '', lastTransitionTime: '2026-03-02T06:00:00Z'}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: new-claim, creationTimestamp: '2026-03-02T09:58:00Z'}
spec: {volumeName: pv-new-claim}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-new-claim, creationTimestamp: '2026-03-02T09:58:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-new-claim, volumeAttributes: {clusterID: elsewhere, pool: zonal}}}
---
apiVersion: replication.storage.openshift.io/v1alpha1
kind: VolumeReplication
metadata: {namespace: shop, name: new-claim}
spec: {autoResync: false, volumeReplicationClass: every-5m, replicationState: primary, dataSource: {kind: PersistentVolumeClaim, name: new-claim}}
status: {state: Primary, lastCompletionTime: '2026-03-02T09:59:00Z', lastSyncTime: '2026-03-02T09:55:00Z', lastSyncDuration: 20s, conditions: [{type: Completed, status: 'True', reason: Completed, message: '', lastTransitionTime: '2026-03-02T06:00:00Z'}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: other-driver, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-other-driver}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-other-driver, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: csi.example.com, volumeHandle: pv-other-driver}}
---
apiVersion: replication.storage.openshift.io/v1alpha1
kind: VolumeReplication
metadata: {namespace: shop, name: other-driver}
spec: {autoResync: false, volumeReplicationClass: every-5m, replicationState: primary, dataSource: {kind: PersistentVolumeClaim, name: other-driver}}
status: {state: Primary, lastCompletionTime: '2026-03-02T09:59:00Z', lastSyncTime: '2026-03-02T09:55:00Z', lastSyncDuration: 20s, conditions: [{type: Completed, status: 'True', reason: Completed, message: '', lastTransitionTime: '2026-03-02T06:00:00Z'}]}
---
apiVersion: replication.storage.openshift.io/v1alpha1
kind: VolumeReplication
metadata: {namespace: shop, name: group}
spec: {autoResync: false, volumeReplicationClass: every-5m, replicationState: primary, dataSource: {kind: VolumeGroupReplication, name: group}}
status: {state: Primary, lastCompletionTime: '2026-03-02T09:59:00Z', lastSyncTime: '2026-03-02T09:55:00Z', lastSyncDuration: 20s, conditions: [{type: Completed, status: 'True', reason: Completed, message: '', lastTransitionTime: '2026-03-02T06:00:00Z'}]}
