# Only done, unbound and expiring count. Those with ignored failures or unknown filters are partial.
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: p}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}]}
status: {validation: Success}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: done, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r1}}
spec: {restorePointContentRef: {name: shop-done}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-done, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r1}, creationTimestamp: '2026-03-02T08:01:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T08:00:00Z', actionTime: '2026-03-02T08:01:00Z'}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: BackupAction
metadata: {namespace: shop, name: b1, uid: uid-b1, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r1}}
spec: {}
status: {state: Complete, startTime: '2026-03-02T08:01:00Z', endTime: '2026-03-02T08:04:00Z'}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-unbound, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r2}, creationTimestamp: '2026-03-02T07:01:00Z'}
status: {state: Unbound, scheduledTime: '2026-03-02T07:00:00Z', actionTime: '2026-03-02T07:01:00Z'}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: expiring, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r3, k10.kasten.io/expiresAt: 2026-03-09T06-00-00Z}}
spec: {restorePointContentRef: {name: shop-expiring}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-expiring, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r3, k10.kasten.io/expiresAt: 2026-03-09T06-00-00Z}, creationTimestamp: '2026-03-02T06:01:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T06:00:00Z', actionTime: '2026-03-02T06:01:00Z'}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: before-the-claim, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r4}}
spec: {restorePointContentRef: {name: shop-before-the-claim}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-before-the-claim, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r4}, creationTimestamp: '2026-03-02T00:31:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T00:30:00Z', actionTime: '2026-03-02T00:31:00Z'}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: deleting, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r5}}
spec: {restorePointContentRef: {name: shop-deleting}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-deleting, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r5}, creationTimestamp: '2026-03-02T05:01:00Z', deletionTimestamp: '2026-03-02T09:00:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T05:00:00Z', actionTime: '2026-03-02T05:01:00Z'}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: imported, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r6, k10.kasten.io/importProfile: s3}}
spec: {restorePointContentRef: {name: shop-imported}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-imported, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r6, k10.kasten.io/importProfile: s3}, creationTimestamp: '2026-03-02T09:31:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T09:30:00Z', actionTime: '2026-03-02T09:31:00Z'}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: undated, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r7}}
spec: {restorePointContentRef: {name: shop-undated}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-undated, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r7}}
status: {state: Bound}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: running, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r8}}
spec: {restorePointContentRef: {name: shop-running}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-running, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r8}, creationTimestamp: '2026-03-02T09:01:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T09:00:00Z', actionTime: '2026-03-02T09:01:00Z'}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: BackupAction
metadata: {namespace: shop, name: b8, uid: uid-b8, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r8}}
spec: {}
status: {state: Running, startTime: '2026-03-02T09:01:00Z'}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: policy-gone, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: gone, k10.kasten.io/runActionName: r9}}
spec: {restorePointContentRef: {name: shop-policy-gone}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-policy-gone, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: gone, k10.kasten.io/runActionName: r9}, creationTimestamp: '2026-03-02T04:01:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T04:00:00Z', actionTime: '2026-03-02T04:01:00Z'}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: ignored-failures, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r10}}
spec: {restorePointContentRef: {name: shop-ignored-failures}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-ignored-failures, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r10}, creationTimestamp: '2026-03-02T03:01:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T03:00:00Z', actionTime: '2026-03-02T03:01:00Z'}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: BackupAction
metadata: {namespace: shop, name: b10, uid: uid-b10, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r10}}
spec: {}
status: {state: Complete, startTime: '2026-03-02T03:01:00Z', endTime: '2026-03-02T03:02:00Z', exceptions: [{message: SECRET}]}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: filtered-then, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r11}}
spec: {restorePointContentRef: {name: shop-filtered-then}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-filtered-then, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r11}, creationTimestamp: '2026-03-02T02:01:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T02:00:00Z', actionTime: '2026-03-02T02:01:00Z'}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: BackupAction
metadata: {namespace: shop, name: b11, uid: uid-b11, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r11}}
spec: {filters: {excludeResources: [{name: data}]}}
status: {state: Complete, startTime: '2026-03-02T02:01:00Z', endTime: '2026-03-02T02:02:00Z'}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: other-workload, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r12, k10.kasten.io/appType: statefulset, k10.kasten.io/appName: other}}
spec: {restorePointContentRef: {name: shop-other-workload}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-other-workload, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: p, k10.kasten.io/runActionName: r12, k10.kasten.io/appType: statefulset, k10.kasten.io/appName: other}, creationTimestamp: '2026-03-02T09:11:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T09:10:00Z', actionTime: '2026-03-02T09:11:00Z'}
