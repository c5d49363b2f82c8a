# Zone a has three nodes, and a1 three OSDs. The default domain, host, may fill zone a, and osd may fill a1.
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
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-osd-4, labels: {app: rook-ceph-osd, topology-location-host: a3, topology-location-zone: eu-1a}}
spec: {nodeName: a3}
status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-osd-5, labels: {app: rook-ceph-osd, topology-location-host: a1, topology-location-zone: eu-1a}}
spec: {nodeName: a1}
status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-osd-6, labels: {app: rook-ceph-osd, topology-location-host: a1, topology-location-zone: eu-1a}}
spec: {nodeName: a1}
status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {namespace: rook-ceph, name: default}
spec: {replicated: {size: 3}}
status: {phase: Ready}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: default, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-default}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-default, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-default, volumeAttributes: {clusterID: rook-ceph, pool: default}}}
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {namespace: rook-ceph, name: osd}
spec: {failureDomain: osd, replicated: {size: 3}}
status: {phase: Ready}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: osd, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-osd}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-osd, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-osd, volumeAttributes: {clusterID: rook-ceph, pool: osd}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: zonal, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-zonal}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-zonal, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-zonal, volumeAttributes: {clusterID: rook-ceph, pool: zonal}}}
