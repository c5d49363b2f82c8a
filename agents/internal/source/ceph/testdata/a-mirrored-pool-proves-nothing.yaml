# No image is mirrored until a VolumeReplication says so.
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {namespace: rook-ceph, name: mirrored}
spec: {failureDomain: zone, replicated: {size: 3}, mirroring: {enabled: true, mode: image}}
status: {phase: Ready, mirroringStatus: {summary: {health: OK}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: data, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-data}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-data, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-data, volumeAttributes: {clusterID: rook-ceph, pool: mirrored}}}
