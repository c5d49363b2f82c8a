# The data time is the start. Of those that succeeded, expired and of-another-cronjob do not count.
---
apiVersion: batch/v1
kind: CronJob
metadata: {namespace: shop, name: dump, uid: uid-dump, annotations: {highwater.dev/backs-up: data, highwater.dev/backup-location: 's3://dumps?region=us-2', highwater.dev/backup-retention: 6 hours}}
spec: {schedule: 0 2 * * 1-5, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}}, timeZone: Europe/Berlin}
---
apiVersion: batch/v1
kind: Job
metadata: {namespace: shop, name: dump-expired, ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: dump, uid: uid-dump, controller: true}]}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}
status: {startTime: '2026-03-02T03:00:00Z', completionTime: '2026-03-02T03:10:00Z', conditions: [{type: SuccessCriteriaMet, status: 'True'}, {type: Complete, status: 'True'}]}
---
apiVersion: batch/v1
kind: Job
metadata: {namespace: shop, name: dump-older, ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: dump, uid: uid-dump, controller: true}]}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}
status: {startTime: '2026-03-02T06:00:00Z', completionTime: '2026-03-02T06:10:00Z', conditions: [{type: SuccessCriteriaMet, status: 'True'}, {type: Complete, status: 'True'}]}
---
apiVersion: batch/v1
kind: Job
metadata: {namespace: shop, name: dump-newest, ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: dump, uid: uid-dump, controller: true}]}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}
status: {startTime: '2026-03-02T07:00:00Z', completionTime: '2026-03-02T07:40:00Z', conditions: [{type: SuccessCriteriaMet, status: 'True'}, {type: Complete, status: 'True'}]}
---
apiVersion: batch/v1
kind: Job
metadata: {namespace: shop, name: dump-failed, ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: dump, uid: uid-dump, controller: true}]}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}
status: {startTime: '2026-03-02T08:00:00Z', conditions: [{type: FailureTarget, status: 'True'}, {type: Failed, status: 'True'}]}
---
apiVersion: batch/v1
kind: Job
metadata: {namespace: shop, name: dump-hung, ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: dump, uid: uid-dump, controller: true}]}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}
status: {startTime: '2026-03-02T08:30:00Z'}
---
apiVersion: batch/v1
kind: Job
metadata: {namespace: shop, name: dump-of-another-cronjob, ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: dump, uid: other, controller: true}]}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}
status: {startTime: '2026-03-02T09:00:00Z', completionTime: '2026-03-02T09:10:00Z', conditions: [{type: SuccessCriteriaMet, status: 'True'}, {type: Complete, status: 'True'}]}
