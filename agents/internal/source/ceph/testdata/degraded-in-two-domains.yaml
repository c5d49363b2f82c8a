# Every zone has an OSD that is up, but some objects had two of their replicas on those that are down.
---
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {namespace: rook-ceph, name: ceph}
spec: {mon: {count: 3}}
status: {ceph: {fsid: f1, health: HEALTH_WARN, lastChecked: '2026-03-02T09:59:40Z', details: {PG_DEGRADED: {message: see ceph health detail, severity: HEALTH_WARN}, OSD_DOWN: {message: see ceph health detail, severity: HEALTH_WARN}}}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-osd-3, labels: {app: rook-ceph-osd, topology-location-host: a2, topology-location-zone: eu-1a}}
spec: {nodeName: a2}
status: {phase: Running, conditions: [{type: Ready, status: 'False'}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-osd-4, labels: {app: rook-ceph-osd, topology-location-host: b2, topology-location-zone: eu-1b}}
spec: {nodeName: b2}
status: {phase: Running, conditions: [{type: Ready, status: 'False'}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: data, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-data}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-data, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-data, volumeAttributes: {clusterID: rook-ceph, pool: zonal}}}
