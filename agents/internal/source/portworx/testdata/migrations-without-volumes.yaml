# Both succeed, and neither moves data.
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
kind: ClusterPair
metadata: {namespace: shop, name: no-storage}
spec: {options: {token: hunter2}}
status: {storageStatus: NotProvided, schedulerStatus: Ready}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: MigrationSchedule
metadata: {namespace: shop, name: objects}
spec: {schedulePolicyName: quarter, template: {spec: {clusterPair: remote, namespaces: [shop], includeVolumes: false}}}
status: {items: {Interval: [{name: m1, creationTimestamp: '2026-03-02T09:50:00Z', status: Successful}]}}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: Migration
metadata: {namespace: shop, name: m1, creationTimestamp: '2026-03-02T09:50:00Z'}
spec: {clusterPair: remote, namespaces: [shop], includeVolumes: false}
status: {stage: Final, status: Successful, finishTimestamp: '2026-03-02T09:51:00Z', volumes: []}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: MigrationSchedule
metadata: {namespace: shop, name: no-storage}
spec: {schedulePolicyName: quarter, template: {spec: {clusterPair: no-storage, namespaces: [shop]}}}
status: {items: {Interval: [{name: m2, creationTimestamp: '2026-03-02T09:50:00Z', status: Successful}]}}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: Migration
metadata: {namespace: shop, name: m2, creationTimestamp: '2026-03-02T09:50:00Z'}
spec: {clusterPair: no-storage, namespaces: [shop]}
status: {stage: Final, status: Successful, finishTimestamp: '2026-03-02T09:51:00Z', volumes: [{namespace: shop, persistentVolumeClaim: data, volume: pv-data, status: Successful}]}
