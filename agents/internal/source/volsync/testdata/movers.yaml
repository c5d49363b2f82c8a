# Direct reads live files, rclone is writing over its copy, syncthing has no cut, and a manual trigger overrides a schedule.
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {namespace: shop, name: direct}
spec: {sourcePVC: data, trigger: {schedule: 0 * * * *}, restic: {copyMethod: Direct}}
status: {lastSyncTime: '2026-03-02T09:20:00Z', lastSyncDuration: 20m0.4s}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {namespace: shop, name: rclone}
spec: {sourcePVC: data, trigger: {schedule: 0 * * * *}, rclone: {copyMethod: Snapshot}}
status: {lastSyncTime: '2026-03-02T09:20:00Z', lastSyncDuration: 20m0.4s, lastSyncStartTime: '2026-03-02T09:50:00Z'}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {namespace: shop, name: syncthing}
spec: {sourcePVC: data, trigger: {schedule: 0 * * * *}, syncthing: {}}
status: {lastSyncTime: '2026-03-02T09:20:00Z', lastSyncDuration: 20m0.4s}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {namespace: shop, name: manual}
spec: {sourcePVC: data, trigger: {schedule: 0 * * * *, manual: once}, rsyncTLS: {copyMethod: Snapshot}}
status: {lastSyncTime: '2026-03-02T09:20:00Z', lastSyncDuration: 20m0.4s}
