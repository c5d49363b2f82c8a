# Sub-frequencies, windows, presets and counts. 24 hourly at five minutes are 24 runs.
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Profile
metadata: {namespace: kasten-io, name: s3, creationTimestamp: '2026-03-02T00:00:00Z', generation: 1}
spec: {type: Location, locationSpec: {type: ObjectStore, objectStore: {objectStoreType: S3, name: s3, region: us-2}}}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: five-minutes}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}, {action: export, exportParameters: {profile: {name: s3}, exportData: {enabled: true}, receiveString: SECRET, frequency: '@daily'}, retention: {daily: 7}}], subFrequency: {minutes: [0, 5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 55]}, retention: {hourly: 24}}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: weekdays}
spec: {frequency: '@weekly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}], subFrequency: {minutes: [30], hours: [2], weekdays: [1, 2, 3, 4, 5]}, retention: {weekly: 4, monthly: 3}}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: window}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}], backupWindow: {start: {hour: 22}, end: {hour: 6}}}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: paused}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}], paused: true}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: on-demand}
spec: {frequency: '@onDemand', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}]}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: invalid}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}]}
status: {validation: Failed}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: unknown-frequency}
spec: {frequency: '@fortnightly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}]}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: import}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: import}]}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: preset}
spec: {selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}], presetRef: {name: gold}}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: preset-missing}
spec: {selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup}], presetRef: {name: gone}}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: PolicyPreset
metadata: {namespace: kasten-io, name: gold}
spec: {backup: {frequency: '@daily', subFrequency: {hours: [3, 15]}, retention: {daily: 14}}, export: {profile: {name: s3}, exportData: {enabled: true}}}
