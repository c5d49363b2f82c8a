# Each CronJob is named after what is special about its annotations.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: uploads, creationTimestamp: '2026-03-02T01:00:00Z'}
spec: {volumeName: pv-shop-uploads}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-shop-uploads}
spec: {capacity: {storage: 1Gi}, storageClassName: gp3, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-uploads}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: cache, creationTimestamp: '2026-03-02T01:00:00Z'}
spec: {volumeName: pv-shop-cache}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-shop-cache}
spec: {capacity: {storage: 1Gi}, storageClassName: gp3, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-cache}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {namespace: shop, name: orders}
spec: {selector: {matchLabels: {app: orders}}, template: {metadata: {labels: {app: orders}}, spec: {containers: [{name: app, image: app}], volumes: [{name: data, persistentVolumeClaim: {claimName: data}}, {name: uploads, persistentVolumeClaim: {claimName: uploads}}]}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: shop, name: orders}
spec: {selector: {matchLabels: {app: orders}}, template: {metadata: {labels: {app: orders}}, spec: {containers: [{name: app, image: app}], volumes: [{name: cache, persistentVolumeClaim: {claimName: cache}}]}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {namespace: shop, name: ambiguous, uid: uid-ambiguous, annotations: {highwater.dev/backs-up: orders}}
spec: {schedule: 0 * * * *, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {namespace: shop, name: no-such-workload, uid: uid-no-such-workload, annotations: {highwater.dev/backs-up: ordres}}
spec: {schedule: 0 * * * *, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {namespace: shop, name: no-target, uid: uid-no-target, annotations: {highwater.dev/backup-retention: 1d}}
spec: {schedule: 0 * * * *, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {namespace: shop, name: one-claim, uid: uid-one-claim, annotations: {highwater.dev/backs-up: ' sts/orders', highwater.dev/backs-up-claims: 'data, dtaa'}}
spec: {schedule: 0 * * * *, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {namespace: shop, name: no-claim, uid: uid-no-claim, annotations: {highwater.dev/backs-up: sts/orders, highwater.dev/backs-up-claims: x}}
spec: {schedule: 0 * * * *, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {namespace: shop, name: not-its-own-store, uid: uid-not-its-own-store, annotations: {highwater.dev/backs-up: StatefulSet/orders, highwater.dev/backup-location: 'claim:uploads'}}
spec: {schedule: 0 * * * *, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {namespace: shop, name: typos, uid: uid-typos, annotations: {highwater.dev/backs-up: deployment.apps/orders, highwater.dev/backup-retention: 1 month, highwater.dev/backup-locaton: 's3://dumps?region=us-2'}}
spec: {schedule: 0 0 30 2 *, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}}}
