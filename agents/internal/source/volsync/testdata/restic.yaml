# The run ended at 09:20 and took 20 min 0.4 s, so its data is of 08:59:59.
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {namespace: shop, name: hourly}
spec: {sourcePVC: data, trigger: {schedule: 0 * * * *}, restic: {copyMethod: Snapshot, repository: restic-secret, retain: {hourly: 2, daily: 7}}}
status: {lastSyncTime: '2026-03-02T09:20:00Z', lastSyncDuration: 20m0.4s}
