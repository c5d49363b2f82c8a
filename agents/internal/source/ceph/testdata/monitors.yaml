# Of five monitors, one is down and one is missing. A warning about them costs no replica.
---
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {namespace: rook-ceph, name: ceph}
spec: {mon: {count: 5}}
status: {ceph: {fsid: f1, health: HEALTH_WARN, lastChecked: '2026-03-02T09:59:40Z', details: {MON_DOWN: {message: see ceph health detail, severity: HEALTH_WARN}}}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-mon-d, labels: {app: rook-ceph-mon}}
spec: {nodeName: a2}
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
