# Zone a may hold two of three replicas: its loss loses nothing, but leaves fewer than min_size.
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
metadata: {namespace: rook-ceph, name: host}
spec: {failureDomain: host, replicated: {size: 3}}
status: {phase: Ready}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: host, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-host}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-host, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-host, volumeAttributes: {clusterID: rook-ceph, pool: host}}}
