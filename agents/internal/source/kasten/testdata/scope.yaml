# Policies named no-… do not select shop, and those named omits-… pass over its claim. Nothing covers blog.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: blog, name: posts, creationTimestamp: '2026-03-02T01:00:00Z'}
spec: {volumeName: pv-blog-posts}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-blog-posts}
spec: {capacity: {storage: 1Gi}, storageClassName: gp3, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-posts}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: kasten-io, name: kanister-pvc-x7, creationTimestamp: '2026-03-02T01:00:00Z'}
spec: {volumeName: pv-kasten-io-kanister-pvc-x7}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-kasten-io-kanister-pvc-x7}
spec: {capacity: {storage: 1Gi}, storageClassName: gp3, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-kanister-pvc-x7}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}}
---
apiVersion: v1
kind: Namespace
metadata: {name: shop, labels: {backup: gold}}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: wildcard}
spec: {frequency: '@hourly', selector: {matchExpressions: [{key: k10.kasten.io/appNamespace, operator: In, values: [sh*]}]}, actions: [{action: backup}]}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: no-prefix}
spec: {frequency: '@hourly', selector: {matchExpressions: [{key: k10.kasten.io/appNamespace, operator: In, values: [sh]}]}, actions: [{action: backup}]}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: no-excluded}
spec: {frequency: '@hourly', selector: {matchExpressions: [{key: k10.kasten.io/appNamespace, operator: NotIn, values: [shop, blog]}]}, actions: [{action: backup}]}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: no-selector}
spec: {frequency: '@hourly', selector: {}, actions: [{action: backup}]}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: label}
spec: {frequency: '@hourly', selector: {matchLabels: {backup: gold}}, actions: [{action: backup}]}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: no-label}
spec: {frequency: '@hourly', selector: {matchLabels: {backup: silver}}, actions: [{action: backup}]}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: omits-by-name}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup, backupParameters: {filters: {excludeResources: [{resource: persistentvolumeclaims, name: da*}]}}}]}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: omits-by-include}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup, backupParameters: {filters: {includeResources: [{resource: secrets}]}}}]}
status: {validation: Success}
---
apiVersion: config.kio.kasten.io/v1alpha1
kind: Policy
metadata: {namespace: kasten-io, name: other-kind-excluded}
spec: {frequency: '@hourly', selector: {matchLabels: {k10.kasten.io/appNamespace: shop}}, actions: [{action: backup, backupParameters: {filters: {excludeResources: [{resource: secrets}]}}}]}
status: {validation: Success}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: for-another, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: no-label, k10.kasten.io/runActionName: r0}}
spec: {restorePointContentRef: {name: shop-for-another}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-for-another, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: no-label, k10.kasten.io/runActionName: r0}, creationTimestamp: '2026-03-02T07:01:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T07:00:00Z', actionTime: '2026-03-02T07:01:00Z'}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePoint
metadata: {namespace: shop, name: omitted, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: omits-by-name, k10.kasten.io/runActionName: r1}}
spec: {restorePointContentRef: {name: shop-omitted}}
---
apiVersion: apps.kio.kasten.io/v1alpha1
kind: RestorePointContent
metadata: {name: shop-omitted, labels: {k10.kasten.io/appNamespace: shop, k10.kasten.io/policyName: omits-by-name, k10.kasten.io/runActionName: r1}, creationTimestamp: '2026-03-02T08:01:00Z'}
status: {state: Bound, scheduledTime: '2026-03-02T08:00:00Z', actionTime: '2026-03-02T08:01:00Z'}
