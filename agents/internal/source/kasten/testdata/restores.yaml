# The drill took 600 s, and gives data its rate. The restore of 09:00 made only the claim restored, which that export so protects.
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: p}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}, {action: export, exportParameters: {profile: {name: s3}, exportData: {enabled: true}, receiveString: SECRET}}]}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Profile
metadata: {namespace: kasten-io, name: s3, creationTimestamp: '2026-03-02T00:00:00Z', generation: 1}
spec: {type: Location, locationSpec: {type: ObjectStore, objectStore: {objectStoreType: S3, name: s3, region: us-2}}}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: k10-disaster-recovery-policy}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: kasten-io}}, actions: [{action: backup}]}
status: {validation: Success}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: e, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: e, k10.kasten.io/exportProfile: s3}}
spec: {restorePointContentRef: {name: shop-e}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-e, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: e, k10.kasten.io/exportProfile: s3}, creationTimestamp: '2026-03-02T06:40:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T06:00:00Z', actionTime: '2026-03-02T06:40:00Z'}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: ExportAction
metadata: {namespace: shop, name: e, uid: uid-e, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: e}}
spec: {}
status: {state: Complete, startTime: '2026-03-02T06:05:00Z', endTime: '2026-03-02T06:45:00Z'}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: drill, name: data, creationTimestamp: '2026-03-02T08:01:00Z'}
spec: {volumeName: pv-drill-data}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-drill-data}
spec: {capacity: {storage: 1Gi}, storageClassName: gp3, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-data}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: RestoreAction
metadata: {namespace: drill, name: drill, uid: uid-drill, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p}}
spec: {subject: {kind: RestorePoint, name: e, namespace: shop}, targetNamespace: drill}
status: {state: Complete, startTime: '2026-03-02T08:00:00Z', endTime: '2026-03-02T08:10:00Z'}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: restored, creationTimestamp: '2026-03-02T09:01:00Z'}
spec: {volumeName: pv-shop-restored}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-shop-restored}
spec: {capacity: {storage: 1Gi}, storageClassName: gp3, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-restored}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: RestoreAction
metadata: {namespace: shop, name: in-place, uid: uid-in-place, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p}}
spec: {subject: {kind: RestorePoint, name: e, namespace: shop}, targetNamespace: shop}
status: {state: Complete, startTime: '2026-03-02T09:00:00Z', endTime: '2026-03-02T09:02:00Z'}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: made-again, creationTimestamp: '2026-03-02T09:30:00Z'}
spec: {volumeName: pv-shop-made-again}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-shop-made-again}
spec: {capacity: {storage: 1Gi}, storageClassName: gp3, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-made-again}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}}
