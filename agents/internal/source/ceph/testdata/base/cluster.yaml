# A healthy Ceph with one OSD and one monitor in each of three zones.
---
apiVersion: v1
kind: Node
metadata: {name: a1, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
---
apiVersion: v1
kind: Node
metadata: {name: a2, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
---
apiVersion: v1
kind: Node
metadata: {name: a3, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
---
apiVersion: v1
kind: Node
metadata: {name: b1, labels: {topology.kubernetes.io/zone: eu-1b, topology.kubernetes.io/region: eu-1}}
---
apiVersion: v1
kind: Node
metadata: {name: b2, labels: {topology.kubernetes.io/zone: eu-1b, topology.kubernetes.io/region: eu-1}}
---
apiVersion: v1
kind: Node
metadata: {name: c1, labels: {topology.kubernetes.io/zone: eu-1c, topology.kubernetes.io/region: eu-1}}
---
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {namespace: rook-ceph, name: ceph}
spec: {mon: {count: 3}}
status: {ceph: {fsid: f1, health: HEALTH_OK, lastChecked: '2026-03-02T09:59:40Z'}}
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
metadata: {namespace: rook-ceph, name: rook-ceph-mon-a, labels: {app: rook-ceph-mon}}
spec: {nodeName: a1}
status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-mon-b, labels: {app: rook-ceph-mon}}
spec: {nodeName: b1}
status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-mon-c, labels: {app: rook-ceph-mon}}
spec: {nodeName: c1}
status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {namespace: rook-ceph, name: zonal}
spec: {failureDomain: zone, replicated: {size: 3}}
status: {phase: Ready}
