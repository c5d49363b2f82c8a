# Each is one copy, at the earlier of its two times. Longhorn no longer has "lost".
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: data}
spec: {volumeName: pv-data}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-data}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-data}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-data, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {numberOfReplicas: 2}
status: {state: attached, robustness: healthy}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: data-a1}
spec: {volumeName: pv-data, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: data-b1}
spec: {volumeName: pv-data, nodeID: b1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Engine
metadata: {namespace: longhorn-system, name: data-e}
spec: {volumeName: pv-data, active: true}
status: {replicaModeMap: {data-a1: RW, data-b1: RW}}
---
apiVersion: longhorn.io/v1beta2
kind: Snapshot
metadata: {namespace: longhorn-system, name: s1}
spec: {volume: pv-data}
status: {creationTime: '2026-03-02T07:00:00Z', readyToUse: true, userCreated: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: inside}
spec: {driver: driver.longhorn.io, deletionPolicy: Retain, source: {volumeHandle: pv-data}, volumeSnapshotRef: {namespace: shop, name: inside}}
status: {creationTime: 1772434800000000000, snapshotHandle: 'snap://pv-data/s1', readyToUse: true}
---
apiVersion: longhorn.io/v1beta2
kind: Backup
metadata: {namespace: longhorn-system, name: b1}
spec: {snapshotName: of-b1}
status: {volumeName: pv-data, state: Completed, snapshotName: of-b1, snapshotCreatedAt: '2026-03-02T08:00:00Z', backupCreatedAt: '2026-03-02T08:20:00Z', url: 's3://vault@us-east-1/?backup=b1&volume=pv-data'}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: outside}
spec: {driver: driver.longhorn.io, deletionPolicy: Retain, source: {volumeHandle: pv-data}, volumeSnapshotRef: {namespace: shop, name: outside}}
status: {creationTime: 1772438700000000000, snapshotHandle: 'bak://pv-data/b1', readyToUse: true}
---
apiVersion: snapshot.storage.k8s.io/v1
kind: VolumeSnapshotContent
metadata: {name: lost}
spec: {driver: driver.longhorn.io, deletionPolicy: Retain, source: {volumeHandle: pv-data}, volumeSnapshotRef: {namespace: shop, name: lost}}
status: {creationTime: 1772442000000000000, snapshotHandle: 'bak://pv-data/b2', readyToUse: true}
