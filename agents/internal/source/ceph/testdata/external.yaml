# One is outside. The other has the fsid of the Ceph in this cluster, and so dies with it.
---
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {namespace: outside, name: ceph}
spec: {external: {enable: true}}
status: {ceph: {fsid: f2, health: HEALTH_OK, lastChecked: '2026-03-02T09:59:40Z'}}
---
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {namespace: consumer, name: ceph}
spec: {external: {enable: true}}
status: {ceph: {fsid: f1, health: HEALTH_OK, lastChecked: '2026-03-02T09:59:40Z'}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: outside, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-outside}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-outside, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-outside, volumeAttributes: {clusterID: outside, pool: zonal}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: consumer, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-consumer}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-consumer, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: rook-ceph.rbd.csi.ceph.com, volumeHandle: pv-consumer, volumeAttributes: {clusterID: consumer, pool: zonal}}}
