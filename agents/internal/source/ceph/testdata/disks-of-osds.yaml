# The claim beneath an OSD is no workload of its own.
---
apiVersion: v1
kind: Pod
metadata: {namespace: rook-ceph, name: rook-ceph-osd-0, labels: {app: rook-ceph-osd, topology-location-host: a1, topology-location-zone: eu-1a}}
spec: {nodeName: a1, volumes: [{name: disk, persistentVolumeClaim: {claimName: set-0}}]}
status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: rook-ceph, name: set-0, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-set-0}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-set-0, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: ebs.csi.aws.com, volumeHandle: pv-set-0}}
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
