# Each last succeeded at 08:00, and none promises anything now.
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
metadata: {namespace: shop, name: down}
spec: {options: {token: hunter2}}
status: {storageStatus: Error, schedulerStatus: Ready}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: MigrationSchedule
metadata: {namespace: shop, name: suspended}
spec: {schedulePolicyName: quarter, suspend: true, template: {spec: {clusterPair: remote, namespaces: [shop]}}}
status: {items: {Interval: [{name: m1, creationTimestamp: '2026-03-02T08:00:00Z', status: Successful}]}}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: Migration
metadata: {namespace: shop, name: m1, creationTimestamp: '2026-03-02T08:00:00Z'}
spec: {clusterPair: remote, namespaces: [shop]}
status: {stage: Final, status: Successful, finishTimestamp: '2026-03-02T08:05:00Z', volumes: [{namespace: shop, persistentVolumeClaim: data, volume: pv-data, status: Successful}]}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: MigrationSchedule
metadata: {namespace: shop, name: stuck}
spec: {schedulePolicyName: quarter, template: {spec: {clusterPair: remote, namespaces: [shop]}}}
status: {items: {Interval: [{name: m2, creationTimestamp: '2026-03-02T08:00:00Z', status: Successful}, {name: m3, creationTimestamp: '2026-03-02T08:15:00Z', status: InProgress}]}}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: Migration
metadata: {namespace: shop, name: m2, creationTimestamp: '2026-03-02T08:00:00Z'}
spec: {clusterPair: remote, namespaces: [shop]}
status: {stage: Final, status: Successful, finishTimestamp: '2026-03-02T08:05:00Z', volumes: [{namespace: shop, persistentVolumeClaim: data, volume: pv-data, status: Successful}]}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: Migration
metadata: {namespace: shop, name: m3, creationTimestamp: '2026-03-02T08:15:00Z'}
spec: {clusterPair: remote, namespaces: [shop]}
status: {stage: Volumes, status: InProgress, volumes: [{namespace: shop, persistentVolumeClaim: data, volume: pv-data, status: Successful}]}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: MigrationSchedule
metadata: {namespace: shop, name: failed}
spec: {schedulePolicyName: quarter, template: {spec: {clusterPair: remote, namespaces: [shop]}}}
status: {items: {Interval: [{name: m4, creationTimestamp: '2026-03-02T08:00:00Z', status: Successful}, {name: m5, creationTimestamp: '2026-03-02T09:50:00Z', status: Failed}]}}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: Migration
metadata: {namespace: shop, name: m4, creationTimestamp: '2026-03-02T08:00:00Z'}
spec: {clusterPair: remote, namespaces: [shop]}
status: {stage: Final, status: Successful, finishTimestamp: '2026-03-02T08:05:00Z', volumes: [{namespace: shop, persistentVolumeClaim: data, volume: pv-data, status: Successful}]}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: Migration
metadata: {namespace: shop, name: m5, creationTimestamp: '2026-03-02T09:50:00Z'}
spec: {clusterPair: remote, namespaces: [shop]}
status: {stage: Final, status: Failed, finishTimestamp: '2026-03-02T09:51:00Z', volumes: [{namespace: shop, persistentVolumeClaim: data, volume: pv-data, status: Successful}]}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: MigrationSchedule
metadata: {namespace: shop, name: pair-down}
spec: {schedulePolicyName: quarter, template: {spec: {clusterPair: down, namespaces: [shop]}}}
status: {items: {Interval: [{name: m6, creationTimestamp: '2026-03-02T08:00:00Z', status: Successful}]}}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: Migration
metadata: {namespace: shop, name: m6, creationTimestamp: '2026-03-02T08:00:00Z'}
spec: {clusterPair: down, namespaces: [shop]}
status: {stage: Final, status: Successful, finishTimestamp: '2026-03-02T08:05:00Z', volumes: [{namespace: shop, persistentVolumeClaim: data, volume: pv-data, status: Successful}]}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: MigrationSchedule
metadata: {namespace: shop, name: no-policy}
spec: {schedulePolicyName: gone, template: {spec: {clusterPair: remote, namespaces: [shop]}}}
status: {items: {Interval: [{name: m7, creationTimestamp: '2026-03-02T08:00:00Z', status: Successful}]}}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: Migration
metadata: {namespace: shop, name: m7, creationTimestamp: '2026-03-02T08:00:00Z'}
spec: {clusterPair: remote, namespaces: [shop]}
status: {stage: Final, status: Successful, finishTimestamp: '2026-03-02T08:05:00Z', volumes: [{namespace: shop, persistentVolumeClaim: data, volume: pv-data, status: Successful}]}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: MigrationSchedule
metadata: {namespace: shop, name: stalled}
spec: {schedulePolicyName: quarter, template: {spec: {clusterPair: remote, namespaces: [shop]}}}
status: {items: {Interval: [{name: m8, creationTimestamp: '2026-03-02T08:00:00Z', status: Successful}]}}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: Migration
metadata: {namespace: shop, name: m8, creationTimestamp: '2026-03-02T08:00:00Z'}
spec: {clusterPair: remote, namespaces: [shop]}
status: {stage: Final, status: Successful, finishTimestamp: '2026-03-02T08:05:00Z', volumes: [{namespace: shop, persistentVolumeClaim: data, volume: pv-data, status: Successful}]}
