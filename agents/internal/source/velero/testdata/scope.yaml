# data: glob. by-pod: glob and labels. by-claim: labels. left-out and hidden: nothing. no-claims and pods-only cover none.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: by-pod, uid: uid-by-pod, creationTimestamp: '2026-03-02T00:00:00Z'}
spec: {volumeName: pvc-uid-by-pod, accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pvc-uid-by-pod, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-by-pod}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: by-pod, labels: {tier: gold}}
spec: {nodeName: n1, containers: [{name: main, image: app}], volumes: [{name: store, persistentVolumeClaim: {claimName: by-pod}}]}
status: {phase: Running}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop-test, name: by-claim, uid: uid-by-claim, creationTimestamp: '2026-03-02T00:00:00Z', labels: {keep: always}}
spec: {volumeName: pvc-uid-by-claim, accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pvc-uid-by-claim, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-by-claim}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: left-out, uid: uid-left-out, creationTimestamp: '2026-03-02T00:00:00Z', labels: {tier: gold, velero.io/exclude-from-backup: 'true'}}
spec: {volumeName: pvc-uid-left-out, accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pvc-uid-left-out, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-left-out}}
---
apiVersion: v1
kind: Namespace
metadata: {name: shop-hidden, labels: {velero.io/exclude-from-backup: 'true'}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop-hidden, name: hidden, uid: uid-hidden, creationTimestamp: '2026-03-02T00:00:00Z'}
spec: {volumeName: pvc-uid-hidden, accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pvc-uid-hidden, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-hidden}}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {namespace: velero, name: glob}
spec: {schedule: 'CRON_TZ=Europe/Berlin 0 2 * * 1-5', template: {includedNamespaces: ['shop*'], excludedNamespaces: ['*-test'], ttl: '48h0m0s'}}
status: {phase: Enabled, lastBackup: '2026-03-02T09:59:00Z'}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {namespace: velero, name: labels}
spec: {schedule: '@every 6h', paused: true, template: {includedNamespaces: ['*'], orLabelSelectors: [{matchLabels: {tier: gold}}, {matchExpressions: [{key: keep, operator: Exists}]}]}}
status: {phase: Enabled, lastBackup: '2026-03-02T09:59:00Z'}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {namespace: velero, name: no-claims}
spec: {schedule: '0 * * * *', template: {includedNamespaces: [shop], excludedNamespaceScopedResources: [pvc]}}
status: {phase: Enabled, lastBackup: '2026-03-02T09:59:00Z'}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {namespace: velero, name: pods-only}
spec: {schedule: '0 * * * *', template: {includedNamespaces: [shop], includedResources: [pods]}}
status: {phase: Enabled, lastBackup: '2026-03-02T09:59:00Z'}
