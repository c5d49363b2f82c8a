# No lock counts: one was edited at an unknown time, and one is in the cluster. An export to a profile that is gone does not count. Disaster recovery is off.
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: p}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}, {action: export, exportParameters: {profile: {name: edited}, exportData: {enabled: true}, receiveString: SECRET}}, {action: export, exportParameters: {profile: {name: minio}, exportData: {enabled: true}, receiveString: SECRET}}, {action: export, exportParameters: {profile: {name: gone}, exportData: {enabled: true}, receiveString: SECRET}}]}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Profile
metadata: {namespace: kasten-io, name: edited, creationTimestamp: '2026-03-02T00:00:00Z', generation: 2}
spec: {type: Location, locationSpec: {type: ObjectStore, objectStore: {objectStoreType: S3, name: edited, region: us-2, protectionPeriod: 720h}}}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Profile
metadata: {namespace: kasten-io, name: minio, creationTimestamp: '2026-03-02T00:00:00Z', generation: 1}
spec: {type: Location, locationSpec: {type: ObjectStore, objectStore: {objectStoreType: S3, name: minio, region: us-2, endpoint: 'http://user:SECRET@minio.store.svc:9000', protectionPeriod: 720h}}}
status: {validation: Success}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: a, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: a, k10.kasten.io/exportProfile: edited}}
spec: {restorePointContentRef: {name: shop-a}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-a, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: a, k10.kasten.io/exportProfile: edited}, creationTimestamp: '2026-03-02T06:40:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T06:00:00Z', actionTime: '2026-03-02T06:40:00Z'}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: ExportAction
metadata: {namespace: shop, name: a, uid: uid-a, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: a}}
spec: {}
status: {state: Complete, startTime: '2026-03-02T06:05:00Z', endTime: '2026-03-02T06:45:00Z'}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: b, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: b, k10.kasten.io/exportProfile: minio}}
spec: {restorePointContentRef: {name: shop-b}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-b, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: b, k10.kasten.io/exportProfile: minio}, creationTimestamp: '2026-03-02T06:40:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T06:00:00Z', actionTime: '2026-03-02T06:40:00Z'}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: ExportAction
metadata: {namespace: shop, name: b, uid: uid-b, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: b}}
spec: {}
status: {state: Complete, startTime: '2026-03-02T06:05:00Z', endTime: '2026-03-02T06:45:00Z'}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: c, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: c, k10.kasten.io/exportProfile: gone}}
spec: {restorePointContentRef: {name: shop-c}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-c, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: c, k10.kasten.io/exportProfile: gone}, creationTimestamp: '2026-03-02T06:40:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T06:00:00Z', actionTime: '2026-03-02T06:40:00Z'}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: ExportAction
metadata: {namespace: shop, name: c, uid: uid-c, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: c}}
spec: {}
status: {state: Complete, startTime: '2026-03-02T06:05:00Z', endTime: '2026-03-02T06:45:00Z'}
