# Only "good" counts, and it dies with the volume.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: data}
spec: {volumeName: pv-data}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-data}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-data}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-data, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {numberOfReplicas: 2}
status: {state: attached, robustness: healthy}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: data-a1}
spec: {volumeName: pv-data, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: data-b1}
spec: {volumeName: pv-data, nodeID: b1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Engine
metadata: {namespace: longhorn-system, name: data-e}
spec: {volumeName: pv-data, active: true}
status: {replicaModeMap: {data-a1: RW, data-b1: RW}}
---
apiVersion: longhorn.io/v1beta2
kind: Snapshot
metadata: {namespace: longhorn-system, name: good}
spec: {volume: pv-data}
status: {creationTime: '2026-03-02T07:00:00Z', readyToUse: true, userCreated: true}
---
apiVersion: longhorn.io/v1beta2
kind: Snapshot
metadata: {namespace: longhorn-system, name: system}
spec: {volume: pv-data}
status: {creationTime: '2026-03-02T08:00:00Z', readyToUse: true, userCreated: false}
---
apiVersion: longhorn.io/v1beta2
kind: Snapshot
metadata: {namespace: longhorn-system, name: removed}
spec: {volume: pv-data}
status: {creationTime: '2026-03-02T08:10:00Z', readyToUse: true, userCreated: true, markRemoved: true}
---
apiVersion: longhorn.io/v1beta2
kind: Snapshot
metadata: {namespace: longhorn-system, name: unready}
spec: {volume: pv-data}
status: {creationTime: '2026-03-02T08:20:00Z', readyToUse: false, userCreated: true}
---
apiVersion: longhorn.io/v1beta2
kind: Snapshot
metadata: {namespace: longhorn-system, name: undated}
spec: {volume: pv-data}
status: {creationTime: '', readyToUse: true, userCreated: true}
