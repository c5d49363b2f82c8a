# 2+1 can lose one chunk, and zone a may hold two by host. An image also needs the pool of its header.
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-osd-0, labels: {app: rook-ceph-osd, topology-location-host: a1, topology-location-zone: eu-1a}}
spec: {nodeName: a1}
status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-osd-1, labels: {app: rook-ceph-osd, topology-location-host: b1, topology-location-zone: eu-1b}}
spec: {nodeName: b1}
status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-osd-2, labels: {app: rook-ceph-osd, topology-location-host: c1, topology-location-zone: eu-1c}}
spec: {nodeName: c1}
status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-osd-3, labels: {app: rook-ceph-osd, topology-location-host: a2, topology-location-zone: eu-1a}}
spec: {nodeName: a2}
status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {namespace: rook-ceph, name: ec-zone}
spec: {failureDomain: zone, erasureCoded: {dataChunks: 2, codingChunks: 1}}
status: {phase: Ready}
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {namespace: rook-ceph, name: ec-host}
spec: {failureDomain: host, erasureCoded: {dataChunks: 2, codingChunks: 1}}
status: {phase: Ready}
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {namespace: rook-ceph, name: single}
spec: {replicated: {size: 1}}
status: {phase: Ready}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: by-zone, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-by-zone}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-by-zone, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-by-zone, volumeAttributes: {clusterID: rook-ceph, pool: zonal, dataPool: ec-zone}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: by-host, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-by-host}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-by-host, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-by-host, volumeAttributes: {clusterID: rook-ceph, pool: zonal, dataPool: ec-host}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: weak-header, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-weak-header}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-weak-header, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-weak-header, volumeAttributes: {clusterID: rook-ceph, pool: single, dataPool: ec-zone}}}
