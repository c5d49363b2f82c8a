# In each volume only the replica on a1 counts. The engine is rebuilding one, and has dropped another.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: attached}
spec: {volumeName: pv-attached}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-attached}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-attached}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-attached, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {numberOfReplicas: 3}
status: {state: attached, robustness: degraded}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: attached-a1}
spec: {volumeName: pv-attached, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: attached-a2}
spec: {volumeName: pv-attached, nodeID: a2, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: attached-b1}
spec: {volumeName: pv-attached, nodeID: b1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Engine
metadata: {namespace: longhorn-system, name: attached-e}
spec: {volumeName: pv-attached, active: true}
status: {replicaModeMap: {attached-a1: RW, attached-a2: WO, attached-b1: ERR}}
# One has failed, one was never filled, one is on a dead node, and one on a dead disk.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: detached}
spec: {volumeName: pv-detached}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-detached}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-detached}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-detached, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {numberOfReplicas: 3}
status: {state: detached, robustness: unknown}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: detached-a1}
spec: {volumeName: pv-detached, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: detached-a2}
spec: {volumeName: pv-detached, nodeID: a2, healthyAt: '2026-03-02T06:00:00Z', failedAt: '2026-03-02T07:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: detached-b1}
spec: {volumeName: pv-detached, nodeID: b1, healthyAt: ''}
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata: {namespace: longhorn-system, name: down}
status: {zone: eu-1b, region: eu-1, conditions: [{type: Ready, status: 'False'}]}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: detached-down}
spec: {volumeName: pv-detached, nodeID: down, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata: {namespace: longhorn-system, name: sick}
status: {zone: eu-1b, region: eu-1, conditions: [{type: Ready, status: 'True'}], diskStatus: {d: {diskUUID: u1, conditions: [{type: Ready, status: 'False'}]}}}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: detached-sick}
spec: {volumeName: pv-detached, nodeID: sick, healthyAt: '2026-03-02T06:00:00Z', diskID: u1}
