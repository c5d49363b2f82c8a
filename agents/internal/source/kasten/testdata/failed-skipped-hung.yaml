# Each policy is named after the fate of its last run.
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: failed}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}]}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: recovered}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}]}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: skipped}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}]}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: hung}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}]}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: unknown}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}]}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: failed-elsewhere}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}]}
status: {validation: Success}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: BackupAction
metadata: {namespace: shop, name: b1, uid: uid-b1, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: failed, k10.kasten.io/runActionName: r1}}
spec: {}
status: {state: Failed, startTime: '2026-03-02T09:00:00Z', endTime: '2026-03-02T09:01:00Z', error: {message: SECRET}}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: BackupAction
metadata: {namespace: shop, name: b2, uid: uid-b2, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: recovered, k10.kasten.io/runActionName: r2}}
spec: {}
status: {state: Failed, startTime: '2026-03-02T08:00:00Z', endTime: '2026-03-02T08:01:00Z'}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: BackupAction
metadata: {namespace: shop, name: b3, uid: uid-b3, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: recovered, k10.kasten.io/runActionName: r3}}
spec: {}
status: {state: Complete, startTime: '2026-03-02T09:00:00Z', endTime: '2026-03-02T09:01:00Z'}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: RunAction
metadata: {namespace: kasten-io, name: r4}
spec: {subject: {kind: Policy, name: skipped}}
status: {state: Skipped, startTime: '2026-03-02T09:00:00Z'}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: RunAction
metadata: {namespace: kasten-io, name: r5}
spec: {subject: {kind: Policy, name: hung}}
status: {state: Running, startTime: '2026-03-02T02:00:00Z'}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: BackupAction
metadata: {namespace: shop, name: b6, uid: uid-b6, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: unknown, k10.kasten.io/runActionName: r6}}
spec: {}
status: {state: Pondering, startTime: '2026-03-02T09:00:00Z'}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: RunAction
metadata: {namespace: kasten-io, name: r7}
spec: {subject: {kind: Policy, name: failed-elsewhere}}
status: {state: Failed, startTime: '2026-03-02T09:00:00Z'}
---
apiVersion: actions.kio.kasten.io/v1alpha1
kind: BackupAction
metadata: {namespace: shop, name: b7, uid: uid-b7, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: failed-elsewhere, k10.kasten.io/runActionName: r7}}
spec: {}
status: {state: Complete, startTime: '2026-03-02T09:00:00Z', endTime: '2026-03-02T09:01:00Z'}
