# Each CronJob is named after its location.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: store, creationTimestamp: '2026-03-02T01:00:00Z'}
spec: {volumeName: pv-shop-store}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-shop-store}
spec: {capacity: {storage: 1Gi}, storageClassName: gp3, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-store}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: new, creationTimestamp: '2026-03-02T09:00:00Z'}
spec: {volumeName: pv-shop-new}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-shop-new}
spec: {capacity: {storage: 1Gi}, storageClassName: gp3, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-new}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {namespace: shop, name: gcs, uid: uid-gcs, annotations: {highwater.dev/backs-up: data, highwater.dev/backup-location: 'gs://dumps'}}
spec: {schedule: 0 * * * *, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}}}
---
apiVersion: batch/v1
kind: Job
metadata: {namespace: shop, name: gcs-1, ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: gcs, uid: uid-gcs, controller: true}]}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}
status: {startTime: '2026-03-02T07:00:00Z', completionTime: '2026-03-02T07:10:00Z', conditions: [{type: SuccessCriteriaMet, status: 'True'}, {type: Complete, status: 'True'}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {namespace: shop, name: azure, uid: uid-azure, annotations: {highwater.dev/backs-up: data, highwater.dev/backup-location: 'https://acct.blob.core.windows.net/dumps?sig=SECRET'}}
spec: {schedule: 0 * * * *, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}}}
---
apiVersion: batch/v1
kind: Job
metadata: {namespace: shop, name: azure-1, ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: azure, uid: uid-azure, controller: true}]}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}
status: {startTime: '2026-03-02T07:00:00Z', completionTime: '2026-03-02T07:10:00Z', conditions: [{type: SuccessCriteriaMet, status: 'True'}, {type: Complete, status: 'True'}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {namespace: shop, name: minio, uid: uid-minio, annotations: {highwater.dev/backs-up: data, highwater.dev/backup-location: 's3://dumps?region=us-2&endpoint=http://minio.store.svc:9000'}}
spec: {schedule: 0 * * * *, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}}}
---
apiVersion: batch/v1
kind: Job
metadata: {namespace: shop, name: minio-1, ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: minio, uid: uid-minio, controller: true}]}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}
status: {startTime: '2026-03-02T07:00:00Z', completionTime: '2026-03-02T07:10:00Z', conditions: [{type: SuccessCriteriaMet, status: 'True'}, {type: Complete, status: 'True'}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {namespace: shop, name: misspelt, uid: uid-misspelt, annotations: {highwater.dev/backs-up: data, highwater.dev/backup-location: 's3://dumps?endpont=SECRET'}}
spec: {schedule: 0 * * * *, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}}}
---
apiVersion: batch/v1
kind: Job
metadata: {namespace: shop, name: misspelt-1, ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: misspelt, uid: uid-misspelt, controller: true}]}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}
status: {startTime: '2026-03-02T07:00:00Z', completionTime: '2026-03-02T07:10:00Z', conditions: [{type: SuccessCriteriaMet, status: 'True'}, {type: Complete, status: 'True'}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {namespace: shop, name: claim, uid: uid-claim, annotations: {highwater.dev/backs-up: data, highwater.dev/backup-location: 'claim:store'}}
spec: {schedule: 0 * * * *, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}}}
---
apiVersion: batch/v1
kind: Job
metadata: {namespace: shop, name: claim-1, ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: claim, uid: uid-claim, controller: true}]}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}
status: {startTime: '2026-03-02T07:00:00Z', completionTime: '2026-03-02T07:10:00Z', conditions: [{type: SuccessCriteriaMet, status: 'True'}, {type: Complete, status: 'True'}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {namespace: shop, name: claim-gone, uid: uid-claim-gone, annotations: {highwater.dev/backs-up: data, highwater.dev/backup-location: 'claim:gone'}}
spec: {schedule: 0 * * * *, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}}}
---
apiVersion: batch/v1
kind: Job
metadata: {namespace: shop, name: claim-gone-1, ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: claim-gone, uid: uid-claim-gone, controller: true}]}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}
status: {startTime: '2026-03-02T07:00:00Z', completionTime: '2026-03-02T07:10:00Z', conditions: [{type: SuccessCriteriaMet, status: 'True'}, {type: Complete, status: 'True'}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {namespace: shop, name: claim-made-again, uid: uid-claim-made-again, annotations: {highwater.dev/backs-up: data, highwater.dev/backup-location: 'claim:new'}}
spec: {schedule: 0 * * * *, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}}}
---
apiVersion: batch/v1
kind: Job
metadata: {namespace: shop, name: claim-made-again-1, ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: claim-made-again, uid: uid-claim-made-again, controller: true}]}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}
status: {startTime: '2026-03-02T07:00:00Z', completionTime: '2026-03-02T07:10:00Z', conditions: [{type: SuccessCriteriaMet, status: 'True'}, {type: Complete, status: 'True'}]}
