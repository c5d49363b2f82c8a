# Neither promises a cadence.
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {namespace: velero, name: typo}
spec: {schedule: '0 25 * * *', template: {includedNamespaces: [shop]}}
status: {phase: Enabled, lastBackup: '2026-03-02T09:59:00Z'}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {namespace: velero, name: refused}
spec: {schedule: '0 * * * *', template: {includedNamespaces: [shop]}}
status: {phase: FailedValidation, lastBackup: '2026-03-02T09:59:00Z'}
---
apiVersion: velero.io/v1
kind: Schedule
metadata: {namespace: velero, name: elsewhere}
spec: {schedule: soon, template: {includedNamespaces: [none]}}
status: {phase: Enabled, lastBackup: '2026-03-02T09:59:00Z'}
