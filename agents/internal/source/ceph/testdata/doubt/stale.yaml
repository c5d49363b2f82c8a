# The last check is an hour old. The volume of another driver is not in doubt.
---
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {namespace: rook-ceph, name: ceph}
spec: {mon: {count: 3}}
status: {ceph: {fsid: f1, health: HEALTH_OK, lastChecked: '2026-03-02T09:00:00Z'}}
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
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: other, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-other}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-other, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: csi.example.com, volumeHandle: pv-other}}
