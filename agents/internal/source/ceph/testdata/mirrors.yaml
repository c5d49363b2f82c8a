# Lag is from lastSyncTime to now, whatever Completed and lastCompletionTime say.
---
apiVersion: replication.storage.openshift.io/v1alpha1
kind: VolumeReplicationClass
metadata: {name: every-5m}
spec: {provisioner: rook-ceph.rbd.csi.ceph.com, parameters: {mirroringMode: snapshot, schedulingInterval: 5m}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: healthy, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-healthy}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-healthy, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-healthy, volumeAttributes: {clusterID: elsewhere, pool: zonal}}}
---
apiVersion: replication.storage.openshift.io/v1alpha1
kind: VolumeReplication
metadata: {namespace: shop, name: healthy}
spec: {autoResync: false, volumeReplicationClass: every-5m, replicationState: primary, dataSource: {kind: PersistentVolumeClaim, name: healthy}}
status: {state: Primary, lastCompletionTime: '2026-03-02T09:59:00Z', lastSyncTime: '2026-03-02T09:55:00Z', lastSyncDuration: 20s, conditions: [{type: Completed, status: 'True', reason: Completed, message: '', lastTransitionTime: '2026-03-02T06:00:00Z'}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: schedule-stopped, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-schedule-stopped}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-schedule-stopped, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-schedule-stopped, volumeAttributes: {clusterID: elsewhere, pool: zonal}}}
---
apiVersion: replication.storage.openshift.io/v1alpha1
kind: VolumeReplication
metadata: {namespace: shop, name: schedule-stopped}
spec: {autoResync: false, volumeReplicationClass: every-5m, replicationState: primary, dataSource: {kind: PersistentVolumeClaim, name: schedule-stopped}}
status: {state: Primary, lastCompletionTime: '2026-03-02T09:59:00Z', lastSyncTime: '2026-03-02T07:00:00Z', lastSyncDuration: 20s, conditions: [{type: Completed, status: 'True', reason: Completed, message: '', lastTransitionTime: '2026-03-02T06:00:00Z'}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: degraded, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-degraded}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-degraded, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-degraded, volumeAttributes: {clusterID: elsewhere, pool: zonal}}}
---
apiVersion: replication.storage.openshift.io/v1alpha1
kind: VolumeReplication
metadata: {namespace: shop, name: degraded}
spec: {autoResync: false, volumeReplicationClass: every-5m, replicationState: primary, dataSource: {kind: PersistentVolumeClaim, name: degraded}}
status: {state: Primary, lastCompletionTime: '2026-03-02T09:59:00Z', lastSyncTime: '2026-03-02T09:50:00Z', lastSyncDuration: 20s, conditions: [{type: Completed, status: 'True', reason: Completed, message: '', lastTransitionTime: '2026-03-02T06:00:00Z'}, {type: Degraded, status: 'True', reason: Degraded, message: '', lastTransitionTime: '2026-03-02T06:00:00Z'}]}
