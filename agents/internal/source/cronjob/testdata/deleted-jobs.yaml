# A deleted Job is dated by its scheduled time, unless a failure would have been deleted too.
---
apiVersion: batch/v1
kind: CronJob
metadata: {namespace: shop, name: dump, uid: uid-dump, annotations: {highwater.dev/backs-up: data, highwater.dev/backup-location: 's3://dumps?region=us-2'}}
spec: {schedule: 0 * * * *, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}}, successfulJobsHistoryLimit: 0}
status: {lastScheduleTime: '2026-03-02T09:00:00Z', lastSuccessfulTime: '2026-03-02T09:10:00Z'}
---
apiVersion: batch/v1
kind: CronJob
metadata: {namespace: shop, name: no-history, uid: uid-no-history, annotations: {highwater.dev/backs-up: data}}
spec: {schedule: 0 * * * *, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}}, successfulJobsHistoryLimit: 0, failedJobsHistoryLimit: 0}
status: {lastScheduleTime: '2026-03-02T09:00:00Z', lastSuccessfulTime: '2026-03-02T09:10:00Z'}
---
apiVersion: batch/v1
kind: Job
metadata: {namespace: shop, name: unrelated-1, ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: unrelated, uid: uid-unrelated, controller: true}]}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}
status: {startTime: '2026-03-02T07:00:00Z', completionTime: '2026-03-02T07:10:00Z', conditions: [{type: SuccessCriteriaMet, status: 'True'}, {type: Complete, status: 'True'}]}
