# With no retention only the newest counts, and with no location the user is asked.
---
apiVersion: batch/v1
kind: CronJob
metadata: {namespace: shop, name: dump, uid: uid-dump, annotations: {highwater.dev/backs-up: data}}
spec: {schedule: 0 * * * *, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}}, suspend: true}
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
kind: CronJob
metadata: {namespace: shop, name: early, uid: uid-early, annotations: {highwater.dev/backs-up: data}}
spec: {schedule: 0 * * * *, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}}}
---
apiVersion: batch/v1
kind: Job
metadata: {namespace: shop, name: early-before-the-claim, ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: early, uid: uid-early, controller: true}]}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: dump, image: dump}]}}}
status: {startTime: '2026-03-02T00:50:00Z', completionTime: '2026-03-02T01:10:00Z', conditions: [{type: SuccessCriteriaMet, status: 'True'}, {type: Complete, status: 'True'}]}
