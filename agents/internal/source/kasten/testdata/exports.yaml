# An export has the data time of its snapshot, and is usable from the end of its upload. Uploading and unproven do not count.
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
spec: {type: Location, locationSpec: {type: ObjectStore, objectStore: {objectStoreType: S3, name: s3, region: us-2, protectionPeriod: 720h0m0s}}}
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
metadata: {namespace: shop, name: local, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r1}}
spec: {restorePointContentRef: {name: shop-local}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-local, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r1}, creationTimestamp: '2026-03-02T06:01:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T06:00:00Z', actionTime: '2026-03-02T06:01:00Z'}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: export, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r1, k10.kasten.io/exportProfile: s3}}
spec: {restorePointContentRef: {name: shop-export}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-export, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r1, k10.kasten.io/exportProfile: s3}, creationTimestamp: '2026-03-02T06:40:00Z'}
status: {state: Bound, actionTime: '2026-03-02T06:40:00Z'}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: ExportAction
metadata: {namespace: shop, name: e1, uid: uid-e1, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r1, k10.kasten.io/exportProfile: s3}}
spec: {}
status: {state: Complete, startTime: '2026-03-02T06:05:00Z', endTime: '2026-03-02T06:45:00Z'}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: action-deleted, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r0, k10.kasten.io/exportProfile: s3}}
spec: {restorePointContentRef: {name: shop-action-deleted}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-action-deleted, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r0, k10.kasten.io/exportProfile: s3}, creationTimestamp: '2026-03-02T03:40:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T03:00:00Z', actionTime: '2026-03-02T03:40:00Z'}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: uploading, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r2, k10.kasten.io/exportProfile: s3}}
spec: {restorePointContentRef: {name: shop-uploading}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-uploading, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r2, k10.kasten.io/exportProfile: s3}, creationTimestamp: '2026-03-02T09:10:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T09:00:00Z', actionTime: '2026-03-02T09:10:00Z'}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: ExportAction
metadata: {namespace: shop, name: e2, uid: uid-e2, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r2, k10.kasten.io/exportProfile: s3}}
spec: {}
status: {state: Running, startTime: '2026-03-02T09:05:00Z'}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: ExportAction
metadata: {namespace: shop, name: e2-metadata, uid: uid-e2-metadata, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r2, k10.kasten.io/isMetadataExport: 'true', k10.kasten.io/exportProfile: s3}}
spec: {}
status: {state: Complete, startTime: '2026-03-02T09:06:00Z', endTime: '2026-03-02T09:07:00Z'}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: unproven, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r3, k10.kasten.io/exportProfile: s3}}
spec: {restorePointContentRef: {name: shop-unproven}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-unproven, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r3, k10.kasten.io/exportProfile: s3}, creationTimestamp: '2026-03-02T08:10:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T08:00:00Z', actionTime: '2026-03-02T08:10:00Z'}
