# The data is mirrored, but a failover would not find its claim.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: data, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-data}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-data, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-data, volumeAttributes: {clusterID: elsewhere, pool: zonal}}}
---
apiVersion: ramendr.openshift.io/v1alpha1
kind: VolumeReplicationGroup
metadata: {namespace: shop, name: shop}
spec: {pvcSelector: {matchLabels: {dr: 'on'}}, replicationState: primary, s3Profiles: [east], async: {schedulingInterval: 5m}}
status: {state: Primary, lastGroupSyncTime: '2026-03-02T09:59:00Z', conditions: [{type: ClusterDataProtected, status: 'False', reason: ClusterDataProtected, message: '', lastTransitionTime: '2026-03-02T06:00:00Z'}], protectedPVCs: [{namespace: shop, name: data, lastSyncTime: '2026-03-02T09:55:00Z'}]}
