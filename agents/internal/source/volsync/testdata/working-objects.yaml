# The cache, the temporary claim and the temporary snapshot are left out.
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {namespace: shop, name: hourly}
spec: {sourcePVC: data, trigger: {schedule: 0 * * * *}, restic: {copyMethod: Snapshot}}
status: {lastSyncDuration: 20m0.4s, lastSyncStartTime: '2026-03-02T09:50:00Z'}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: volsync-hourly-cache, creationTimestamp: '2026-03-02T01:00:00Z', labels: {app.kubernetes.io/created-by: volsync}, ownerReferences: [{apiVersion: volsync.backube/v1alpha1, kind: ReplicationSource, name: hourly, uid: u, controller: true}]}
spec: {volumeName: pv-shop-volsync-hourly-cache}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-shop-volsync-hourly-cache}
spec: {capacity: {storage: 1Gi}, storageClassName: gp3, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-volsync-hourly-cache}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: volsync-hourly-src, creationTimestamp: '2026-03-02T01:00:00Z', labels: {app.kubernetes.io/created-by: volsync}, ownerReferences: [{apiVersion: volsync.backube/v1alpha1, kind: ReplicationSource, name: hourly, uid: u, controller: true}]}
spec: {volumeName: pv-shop-volsync-hourly-src}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-shop-volsync-hourly-src}
spec: {capacity: {storage: 1Gi}, storageClassName: gp3, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-volsync-hourly-src}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: volsync-hourly-src}
spec: {source: {persistentVolumeClaimName: data}}
status: {boundVolumeSnapshotContentName: content-volsync-hourly-src, creationTime: '2026-03-02T09:51:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-volsync-hourly-src}
spec: {driver: ebs.csi.aws.com, deletionPolicy: Delete, source: {volumeHandle: vol-data}, volumeSnapshotRef: {namespace: shop, name: volsync-hourly-src}}
status: {creationTime: 1772445060000000000, snapshotHandle: snap-volsync-hourly-src, readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: by-a-user}
spec: {source: {persistentVolumeClaimName: data}}
status: {boundVolumeSnapshotContentName: content-by-a-user, creationTime: '2026-03-02T08:00:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-by-a-user}
spec: {driver: ebs.csi.aws.com, deletionPolicy: Delete, source: {volumeHandle: vol-data}, volumeSnapshotRef: {namespace: shop, name: by-a-user}}
status: {creationTime: 1772438400000000000, snapshotHandle: snap-by-a-user, readyToUse: true}
