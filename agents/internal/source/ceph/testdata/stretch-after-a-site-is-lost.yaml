# Ceph has lowered min_size to 1, and no spec has changed.
---
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {namespace: rook-ceph, name: ceph}
spec: {mon: {count: 5, stretchCluster: {zones: [{name: eu-1a}, {name: eu-1b}, {name: eu-1c, arbiter: true}]}}}
status: {ceph: {fsid: f1, health: HEALTH_WARN, lastChecked: '2026-03-02T09:59:40Z', details: {DEGRADED_STRETCH_MODE: {message: see ceph health detail, severity: HEALTH_WARN}, OSD_DOWN: {message: see ceph health detail, severity: HEALTH_WARN}}}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-osd-0, labels: {app: rook-ceph-osd, topology-location-host: a1, topology-location-zone: eu-1a}}
spec: {nodeName: a1}
status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-osd-1, labels: {app: rook-ceph-osd, topology-location-host: a2, topology-location-zone: eu-1a}}
spec: {nodeName: a2}
status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-osd-2, labels: {app: rook-ceph-osd, topology-location-host: b1, topology-location-zone: eu-1b}}
spec: {nodeName: b1}
status: {phase: Running, conditions: [{type: Ready, status: 'False'}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-osd-3, labels: {app: rook-ceph-osd, topology-location-host: b2, topology-location-zone: eu-1b}}
spec: {nodeName: b2}
status: {phase: Running, conditions: [{type: Ready, status: 'False'}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-mon-a, labels: {app: rook-ceph-mon}}
spec: {nodeName: a1}
status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-mon-b, labels: {app: rook-ceph-mon}}
spec: {nodeName: a2}
status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-mon-c, labels: {app: rook-ceph-mon}}
spec: {nodeName: b1}
status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-mon-d, labels: {app: rook-ceph-mon}}
spec: {nodeName: b2}
status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-mon-e, labels: {app: rook-ceph-mon}}
spec: {nodeName: c1}
status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {namespace: rook-ceph, name: stretched}
spec: {replicated: {size: 4}}
status: {phase: Ready}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: stretched, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-stretched}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-stretched, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-stretched, volumeAttributes: {clusterID: rook-ceph, pool: stretched}}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-mon-c, labels: {app: rook-ceph-mon}}
spec: {nodeName: b1}
status: {phase: Running, conditions: [{type: Ready, status: 'False'}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-mon-d, labels: {app: rook-ceph-mon}}
spec: {nodeName: b2}
status: {phase: Running, conditions: [{type: Ready, status: 'False'}]}
