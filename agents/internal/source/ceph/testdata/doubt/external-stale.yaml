# Nothing shows that it is still there.
---
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {namespace: outside, name: ceph}
spec: {external: {enable: true}}
status: {ceph: {fsid: f2, health: HEALTH_OK, lastChecked: '2026-03-02T09:00:00Z'}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: data, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-data}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-data, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-data, volumeAttributes: {clusterID: outside, pool: zonal}}}
