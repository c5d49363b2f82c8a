# One was re-created after its end, one went to an earlier pair, and one has no pair. The other side's twin is no finding.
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
kind: MigrationSchedule
metadata: {namespace: shop, name: restored}
spec: {schedulePolicyName: quarter, template: {spec: {clusterPair: remote, namespaces: [shop]}}}
status: {items: {Interval: [{name: m1, creationTimestamp: '2026-03-02T09:55:00Z', status: Successful}]}}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: Migration
metadata: {namespace: shop, name: m1, creationTimestamp: '2026-03-02T09:55:00Z'}
spec: {clusterPair: remote, namespaces: [shop]}
status: {stage: Final, status: Successful, finishTimestamp: '2026-03-02T08:05:00Z', volumes: [{namespace: shop, persistentVolumeClaim: data, volume: pv-data, status: Successful}]}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: MigrationSchedule
metadata: {namespace: shop, name: repointed}
spec: {schedulePolicyName: quarter, template: {spec: {clusterPair: remote, namespaces: [shop]}}}
status: {items: {Interval: [{name: m2, creationTimestamp: '2026-03-02T08:00:00Z', status: Successful}]}}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: Migration
metadata: {namespace: shop, name: m2, creationTimestamp: '2026-03-02T08:00:00Z'}
spec: {clusterPair: old, namespaces: [shop]}
status: {stage: Final, status: Successful, finishTimestamp: '2026-03-02T08:05:00Z', volumes: [{namespace: shop, persistentVolumeClaim: data, volume: pv-data, status: Successful}]}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: MigrationSchedule
metadata: {namespace: shop, name: no-pair}
spec: {schedulePolicyName: quarter, template: {spec: {clusterPair: gone, namespaces: [shop]}}}
status: {items: {Interval: [{name: m3, creationTimestamp: '2026-03-02T08:00:00Z', status: Successful}]}}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: Migration
metadata: {namespace: shop, name: m3, creationTimestamp: '2026-03-02T08:00:00Z'}
spec: {clusterPair: gone, namespaces: [shop]}
status: {stage: Final, status: Successful, finishTimestamp: '2026-03-02T08:05:00Z', volumes: [{namespace: shop, persistentVolumeClaim: data, volume: pv-data, status: Successful}]}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: MigrationSchedule
metadata: {namespace: shop, name: twin, annotations: {stork.libopenstorage.org/static-copy: 'true'}}
spec: {schedulePolicyName: quarter, suspend: true, template: {spec: {clusterPair: gone, namespaces: [shop]}}}
status: {items: {Interval: []}}
