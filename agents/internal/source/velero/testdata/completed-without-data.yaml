# Every backup is Completed, and none holds a volume. Each schedule says why.
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {namespace: velero, name: no-plugin}
spec: {schedule: '0 * * * *', template: {includedNamespaces: [shop]}}
status: {phase: Enabled, lastBackup: '2026-03-02T09:59:00Z'}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: a, uid: uid-a, creationTimestamp: '2026-03-02T01:00:00Z', labels: {velero.io/schedule-name: no-plugin}}
spec: {storageLocation: default, includedNamespaces: [shop]}
status: {phase: Completed, startTimestamp: '2026-03-02T01:00:00Z', completionTimestamp: '2026-03-02T01:10:00Z', expiration: '2026-04-01T01:00:00Z'}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {namespace: velero, name: no-snapshots}
spec: {schedule: '0 * * * *', template: {includedNamespaces: [shop], snapshotVolumes: false}}
status: {phase: Enabled, lastBackup: '2026-03-02T09:59:00Z'}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {namespace: velero, name: no-volumes}
spec: {schedule: '0 * * * *', template: {includedNamespaces: [shop], includeClusterResources: false}}
status: {phase: Enabled, lastBackup: '2026-03-02T09:59:00Z'}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {namespace: velero, name: policy}
spec: {schedule: '0 * * * *', template: {includedNamespaces: [shop], resourcePolicy: {kind: configmap, name: rules}}}
status: {phase: Enabled, lastBackup: '2026-03-02T09:59:00Z'}
---
apiVersion: velero.io/v1
kind: Backup
metadata: {namespace: velero, name: b, uid: uid-b, creationTimestamp: '2026-03-02T02:00:00Z', labels: {velero.io/schedule-name: policy}}
spec: {storageLocation: default, includedNamespaces: [shop], resourcePolicy: {kind: configmap, name: rules}}
status: {phase: Completed, startTimestamp: '2026-03-02T02:00:00Z', completionTimestamp: '2026-03-02T02:10:00Z', expiration: '2026-04-01T02:00:00Z'}
