# Lag is from the creation of the newest migration that has carried the claim, not from its end.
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
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: failed-last-time, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-failed-last-time}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-failed-last-time, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, storageClassName: two, csi: {driver: pxd.portworx.com, volumeHandle: pv-failed-last-time}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: new-claim, creationTimestamp: '2026-03-02T09:50:00Z'}
spec: {volumeName: pv-new-claim}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-new-claim, creationTimestamp: '2026-03-02T09:50:00Z'}
spec: {capacity: {storage: 1Gi}, storageClassName: two, csi: {driver: pxd.portworx.com, volumeHandle: pv-new-claim}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: left-out, creationTimestamp: '2026-03-02T06:00:00Z', labels: {dr: 'off'}}
spec: {volumeName: pv-left-out}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-left-out, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, storageClassName: two, csi: {driver: pxd.portworx.com, volumeHandle: pv-left-out}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: other-driver, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {volumeName: pv-other-driver}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-other-driver, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {capacity: {storage: 1Gi}, csi: {driver: csi.example.com, volumeHandle: pv-other-driver}}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: MigrationSchedule
metadata: {namespace: shop, name: dr}
spec: {schedulePolicyName: quarter, template: {spec: {clusterPair: remote, namespaces: [shop], excludeSelectors: {dr: 'off'}}}}
status: {items: {Interval: [{name: m1, creationTimestamp: '2026-03-02T09:30:00Z', status: Successful}, {name: m2, creationTimestamp: '2026-03-02T09:45:00Z', status: PartialSuccess}]}}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: Migration
metadata: {namespace: shop, name: m1, creationTimestamp: '2026-03-02T09:30:00Z'}
spec: {clusterPair: remote, namespaces: [shop]}
status: {stage: Final, status: Successful, finishTimestamp: '2026-03-02T09:35:00Z', volumes: [{namespace: shop, persistentVolumeClaim: data, volume: pv-data, status: Successful}, {namespace: shop, persistentVolumeClaim: failed-last-time, volume: pv-failed-last-time, status: Successful}, {namespace: shop, persistentVolumeClaim: new-claim, volume: pv-new-claim, status: Successful}]}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: Migration
metadata: {namespace: shop, name: m2, creationTimestamp: '2026-03-02T09:45:00Z'}
spec: {clusterPair: remote, namespaces: [shop]}
status: {stage: Final, status: PartialSuccess, finishTimestamp: '2026-03-02T09:50:00Z', volumes: [{namespace: shop, persistentVolumeClaim: data, volume: pv-data, status: Successful}, {namespace: shop, persistentVolumeClaim: failed-last-time, volume: pv-failed-last-time, status: Failed}, {namespace: shop, persistentVolumeClaim: new-claim, volume: pv-new-claim, status: Successful}]}
