# None of these exports holds the volume.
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
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: 'off'}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}, {action: export, exportParameters: {profile: {name: s3}, receiveString: SECRET}}]}
status: {validation: Success}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: 'off', labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: 'off', k10.kasten.io/runActionName: 'off', k10.kasten.io/exportProfile: s3}}
spec: {restorePointContentRef: {name: shop-off}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-off, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: 'off', k10.kasten.io/runActionName: 'off', k10.kasten.io/exportProfile: s3}, creationTimestamp: '2026-03-02T06:40:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T06:00:00Z', actionTime: '2026-03-02T06:40:00Z'}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: ExportAction
metadata: {namespace: shop, name: 'off', uid: uid-off, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: 'off', k10.kasten.io/runActionName: 'off'}}
spec: {}
status: {state: Complete, startTime: '2026-03-02T06:05:00Z', endTime: '2026-03-02T06:45:00Z'}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: p}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}, {action: export, exportParameters: {profile: {name: s3}, exportData: {enabled: true}, receiveString: SECRET}}]}
status: {validation: Success}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: config-only, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: config-only, k10.kasten.io/exportProfile: s3, k10.kasten.io/exportType: appConfigOnly}}
spec: {restorePointContentRef: {name: shop-config-only}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-config-only, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: config-only, k10.kasten.io/exportProfile: s3, k10.kasten.io/exportType: appConfigOnly}, creationTimestamp: '2026-03-02T06:40:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T06:00:00Z', actionTime: '2026-03-02T06:40:00Z'}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: ExportAction
metadata: {namespace: shop, name: config-only, uid: uid-config-only, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: config-only}}
spec: {}
status: {state: Complete, startTime: '2026-03-02T06:05:00Z', endTime: '2026-03-02T06:45:00Z'}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: class}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}, {action: export, exportParameters: {profile: {name: s3}, exportData: {enabled: true, overrides: [{storageClassName: gp3, enabled: false}]}, receiveString: SECRET}}]}
status: {validation: Success}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: class, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: class, k10.kasten.io/runActionName: class, k10.kasten.io/exportProfile: s3}}
spec: {restorePointContentRef: {name: shop-class}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-class, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: class, k10.kasten.io/runActionName: class, k10.kasten.io/exportProfile: s3}, creationTimestamp: '2026-03-02T06:40:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T06:00:00Z', actionTime: '2026-03-02T06:40:00Z'}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: ExportAction
metadata: {namespace: shop, name: class, uid: uid-class, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: class, k10.kasten.io/runActionName: class}}
spec: {}
status: {state: Complete, startTime: '2026-03-02T06:05:00Z', endTime: '2026-03-02T06:45:00Z'}
