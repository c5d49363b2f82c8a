# The namespace's policy comes before the cluster's of the same name, and its shortest period counts.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: data, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-data}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-data, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, storageClassName: two, csi: {driver: pxd.portworx.com, volumeHandle: pv-data}}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: NamespacedSchedulePolicy
metadata: {namespace: shop, name: quarter}
policy: {daily: {time: '8:00AM'}, weekly: {day: Monday, time: '9:00AM'}}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: MigrationSchedule
metadata: {namespace: shop, name: dr}
spec: {schedulePolicyName: quarter, template: {spec: {clusterPair: remote, namespaces: [shop]}}}
status: {items: {Interval: [{name: m1, creationTimestamp: '2026-03-02T08:00:00Z', status: Successful}]}}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: Migration
metadata: {namespace: shop, name: m1, creationTimestamp: '2026-03-02T08:00:00Z'}
spec: {clusterPair: remote, namespaces: [shop]}
status: {stage: Final, status: Successful, finishTimestamp: '2026-03-02T08:05:00Z', volumes: [{namespace: shop, persistentVolumeClaim: data, volume: pv-data, status: Successful}]}
