# A snapshot that csi lists is one copy, matched by label or by time. The run of 09:00 has no snapshot of this claim.
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: p}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}]}
status: {validation: Success}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: by-label, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r1}}
spec: {restorePointContentRef: {name: shop-by-label}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-by-label, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r1}, creationTimestamp: '2026-03-02T07:01:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T07:00:00Z', actionTime: '2026-03-02T07:01:00Z'}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: BackupAction
metadata: {namespace: shop, name: b1, uid: uid-b1, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r1}}
spec: {}
status: {state: Complete, startTime: '2026-03-02T07:01:00Z', endTime: '2026-03-02T07:04:00Z'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: k10-csi-snap-a, labels: {kasten_io_manifestid: uid-b1}}
spec: {source: {persistentVolumeClaimName: data}}
status: {boundVolumeSnapshotContentName: content-k10-csi-snap-a, creationTime: '2026-03-02T07:02:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-k10-csi-snap-a}
spec: {driver: ebs.csi.aws.com, deletionPolicy: Delete, source: {volumeHandle: vol-data}, volumeSnapshotRef: {namespace: shop, name: k10-csi-snap-a}}
status: {creationTime: 1772434920000000000, snapshotHandle: snap-k10-csi-snap-a, readyToUse: true}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: by-time, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r2}}
spec: {restorePointContentRef: {name: shop-by-time}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-by-time, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r2}, creationTimestamp: '2026-03-02T08:01:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T08:00:00Z', actionTime: '2026-03-02T08:01:00Z'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: k10-csi-snap-b}
spec: {source: {persistentVolumeClaimName: data}}
status: {boundVolumeSnapshotContentName: content-k10-csi-snap-b, creationTime: '2026-03-02T08:02:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-k10-csi-snap-b}
spec: {driver: ebs.csi.aws.com, deletionPolicy: Delete, source: {volumeHandle: vol-data}, volumeSnapshotRef: {namespace: shop, name: k10-csi-snap-b}}
status: {creationTime: 1772438520000000000, snapshotHandle: snap-k10-csi-snap-b, readyToUse: true}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: no-snapshot, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r3}}
spec: {restorePointContentRef: {name: shop-no-snapshot}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-no-snapshot, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r3}, creationTimestamp: '2026-03-02T09:01:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T09:00:00Z', actionTime: '2026-03-02T09:01:00Z'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: by-a-user}
spec: {source: {persistentVolumeClaimName: data}}
status: {boundVolumeSnapshotContentName: content-by-a-user, creationTime: '2026-03-02T09:02:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-by-a-user}
spec: {driver: ebs.csi.aws.com, deletionPolicy: Delete, source: {volumeHandle: vol-data}, volumeSnapshotRef: {namespace: shop, name: by-a-user}}
status: {creationTime: 1772442120000000000, snapshotHandle: snap-by-a-user, readyToUse: true}
