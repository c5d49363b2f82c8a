# Only failed and paused have a copy.
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {namespace: shop, name: empty}
spec: {sourcePVC: data, trigger: {schedule: 0 * * * *}, restic: {copyMethod: Snapshot}}
status: {lastSyncTime: '2026-03-02T09:20:00Z', lastSyncDuration: 20m0.4s, latestMoverStatus: {result: Successful, logs: == Directory is empty skipping backup ===}}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {namespace: shop, name: failed}
spec: {sourcePVC: data, trigger: {schedule: 0 * * * *}, restic: {copyMethod: Snapshot}}
status: {lastSyncTime: '2026-03-02T09:20:00Z', lastSyncDuration: 20m0.4s, latestMoverStatus: {result: Failed, logs: SECRET}, lastSyncStartTime: '2026-03-02T09:30:00Z'}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {namespace: shop, name: paused}
spec: {sourcePVC: data, trigger: {schedule: 0 * * * *}, restic: {copyMethod: Snapshot}, paused: true}
status: {lastSyncTime: '2026-03-02T09:20:00Z', lastSyncDuration: 20m0.4s}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {namespace: shop, name: no-duration}
spec: {sourcePVC: data, trigger: {schedule: 0 * * * *}, restic: {copyMethod: Snapshot}}
status: {lastSyncTime: '2026-03-02T09:20:00Z'}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {namespace: shop, name: before-the-claim}
spec: {sourcePVC: data, trigger: {schedule: 0 * * * *}, restic: {copyMethod: Snapshot}}
status: {lastSyncTime: '2026-03-02T01:10:00Z', lastSyncDuration: 20m0.4s}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {namespace: shop, name: bad-schedule}
spec: {sourcePVC: data, trigger: {schedule: 0 25 * * *}, restic: {copyMethod: Snapshot}}
status: {lastSyncDuration: 20m0.4s}
---
apiVersion: volsync.backube/v1alpha1
kind: ReplicationSource
metadata: {namespace: shop, name: no-claim}
spec: {sourcePVC: gone, trigger: {schedule: 0 * * * *}, restic: {copyMethod: Snapshot}}
status: {lastSyncTime: '2026-03-02T09:20:00Z', lastSyncDuration: 20m0.4s}
