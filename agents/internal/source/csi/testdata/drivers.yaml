# Where each driver keeps its snapshots.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: lvm}
spec:
  volumeName: pv-lvm
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-lvm}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: local.csi.openebs.io, volumeHandle: vol-lvm}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: openebs.io/nodename, operator: In, values: [n1]}]}]}}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: lvm}
spec:
  source: {persistentVolumeClaimName: lvm}
status: {boundVolumeSnapshotContentName: content-lvm, creationTime: '2026-03-02T09:00:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-lvm}
spec:
  driver: local.csi.openebs.io
  deletionPolicy: Retain
  source: {volumeHandle: vol-lvm}
  volumeSnapshotRef: {namespace: shop, name: lvm}
status: {creationTime: 1772442000000000000, snapshotHandle: snap-lvm, readyToUse: true}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: ceph}
spec:
  volumeName: pv-ceph
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-ceph}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: vol-ceph}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: ceph}
spec:
  source: {persistentVolumeClaimName: ceph}
status: {boundVolumeSnapshotContentName: content-ceph, creationTime: '2026-03-02T09:00:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-ceph}
spec:
  driver: rook-ceph.rbd.csi.ceph.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-ceph}
  volumeSnapshotRef: {namespace: shop, name: ceph}
status: {creationTime: 1772442000000000000, snapshotHandle: snap-ceph, readyToUse: true}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: longhorn-snap}
spec:
  volumeName: pv-longhorn-snap
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-longhorn-snap}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: driver.longhorn.io, volumeHandle: vol-longhorn-snap}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: longhorn-snap}
spec:
  source: {persistentVolumeClaimName: longhorn-snap}
status: {boundVolumeSnapshotContentName: content-longhorn-snap, creationTime: '2026-03-02T09:00:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-longhorn-snap}
spec:
  driver: driver.longhorn.io
  deletionPolicy: Retain
  source: {volumeHandle: vol-longhorn-snap}
  volumeSnapshotRef: {namespace: shop, name: longhorn-snap}
status: {creationTime: 1772442000000000000, snapshotHandle: 'snap://v/1', readyToUse: true}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: longhorn-bak}
spec:
  volumeName: pv-longhorn-bak
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-longhorn-bak}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: driver.longhorn.io, volumeHandle: vol-longhorn-bak}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: longhorn-bak}
spec:
  source: {persistentVolumeClaimName: longhorn-bak}
status: {boundVolumeSnapshotContentName: content-longhorn-bak, creationTime: '2026-03-02T09:00:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-longhorn-bak}
spec:
  driver: driver.longhorn.io
  deletionPolicy: Retain
  source: {volumeHandle: vol-longhorn-bak}
  volumeSnapshotRef: {namespace: shop, name: longhorn-bak}
status: {creationTime: 1772442000000000000, snapshotHandle: 'bak://v/1', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotClass
metadata: {name: s3, creationTimestamp: '2026-01-01T00:00:00Z', generation: 1}
driver: linstor.csi.linbit.com
deletionPolicy: Retain
parameters: {snap.linstor.csi.linbit.com/type: S3}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: linstor-s3}
spec:
  volumeName: pv-linstor-s3
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-linstor-s3}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: linstor.csi.linbit.com, volumeHandle: vol-linstor-s3}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: linstor-s3}
spec:
  source: {persistentVolumeClaimName: linstor-s3}
status: {boundVolumeSnapshotContentName: content-linstor-s3, creationTime: '2026-03-02T09:00:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-linstor-s3}
spec:
  driver: linstor.csi.linbit.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-linstor-s3}
  volumeSnapshotRef: {namespace: shop, name: linstor-s3}
  volumeSnapshotClassName: s3
status: {creationTime: 1772442000000000000, snapshotHandle: snap-linstor-s3, readyToUse: true}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: unknown}
spec:
  volumeName: pv-unknown
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-unknown}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: san.example.com, volumeHandle: vol-unknown}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: unknown}
spec:
  source: {persistentVolumeClaimName: unknown}
status: {boundVolumeSnapshotContentName: content-unknown, creationTime: '2026-03-02T09:00:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-unknown}
spec:
  driver: san.example.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-unknown}
  volumeSnapshotRef: {namespace: shop, name: unknown}
status: {creationTime: 1772442000000000000, snapshotHandle: snap-unknown, readyToUse: true}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: gce}
spec:
  volumeName: pv-gce
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-gce}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: pd.csi.storage.gke.io, volumeHandle: projects/p/zones/eu-1a/disks/a}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: gce}
spec:
  source: {persistentVolumeClaimName: gce}
status: {boundVolumeSnapshotContentName: content-gce, creationTime: '2026-03-02T09:00:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-gce}
spec:
  driver: pd.csi.storage.gke.io
  deletionPolicy: Retain
  source: {volumeHandle: projects/p/zones/eu-1a/disks/a}
  volumeSnapshotRef: {namespace: shop, name: gce}
status: {creationTime: 1772442000000000000, snapshotHandle: snap-gce, readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotClass
metadata: {name: multi-region, creationTimestamp: '2026-01-01T00:00:00Z', generation: 1}
driver: pd.csi.storage.gke.io
deletionPolicy: Retain
parameters: {storage-locations: eu}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: gce-multi-region}
spec:
  volumeName: pv-gce-multi-region
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-gce-multi-region}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: pd.csi.storage.gke.io, volumeHandle: projects/p/zones/eu-1a/disks/b}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: gce-multi-region}
spec:
  source: {persistentVolumeClaimName: gce-multi-region}
status: {boundVolumeSnapshotContentName: content-gce-multi-region, creationTime: '2026-03-02T09:00:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-gce-multi-region}
spec:
  driver: pd.csi.storage.gke.io
  deletionPolicy: Retain
  source: {volumeHandle: projects/p/zones/eu-1a/disks/b}
  volumeSnapshotRef: {namespace: shop, name: gce-multi-region}
  volumeSnapshotClassName: multi-region
status: {creationTime: 1772442000000000000, snapshotHandle: snap-gce-multi-region, readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotClass
metadata: {name: far, creationTimestamp: '2026-01-01T00:00:00Z', generation: 1}
driver: disk.csi.azure.com
deletionPolicy: Retain
parameters: {location: West US}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: azure-far}
spec:
  volumeName: pv-azure-far
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-azure-far}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: disk.csi.azure.com, volumeHandle: vol-azure-far}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: azure-far}
spec:
  source: {persistentVolumeClaimName: azure-far}
status: {boundVolumeSnapshotContentName: content-azure-far, creationTime: '2026-03-02T09:00:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-azure-far}
spec:
  driver: disk.csi.azure.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-azure-far}
  volumeSnapshotRef: {namespace: shop, name: azure-far}
  volumeSnapshotClassName: far
status: {creationTime: 1772442000000000000, snapshotHandle: /subscriptions/s/resourceGroups/backups/snapshots/1, readyToUse: true}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: azure-node-group}
spec:
  volumeName: pv-azure-node-group
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-azure-node-group}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: disk.csi.azure.com, volumeHandle: vol-azure-node-group}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshot
metadata: {namespace: shop, name: azure-node-group}
spec:
  source: {persistentVolumeClaimName: azure-node-group}
status: {boundVolumeSnapshotContentName: content-azure-node-group, creationTime: '2026-03-02T09:00:00Z', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: content-azure-node-group}
spec:
  driver: disk.csi.azure.com
  deletionPolicy: Retain
  source: {volumeHandle: vol-azure-node-group}
  volumeSnapshotRef: {namespace: shop, name: azure-node-group}
status: {creationTime: 1772442000000000000, snapshotHandle: /subscriptions/s/resourceGroups/MC_rg_aks_eu-1/snapshots/2, readyToUse: true}
