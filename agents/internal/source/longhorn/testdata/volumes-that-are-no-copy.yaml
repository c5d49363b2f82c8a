# Faulted, a standby, with no replica, gone from Longhorn, and in a state that is not known.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: faulted}
spec: {volumeName: pv-faulted}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-faulted}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-faulted}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-faulted, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {numberOfReplicas: 1}
status: {state: detached, robustness: faulted}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: faulted-a1}
spec: {volumeName: pv-faulted, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: standby}
spec: {volumeName: pv-standby}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-standby}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-standby}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-standby, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {numberOfReplicas: 1}
status: {state: attached, robustness: healthy, isStandby: true}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: standby-a1}
spec: {volumeName: pv-standby, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Engine
metadata: {namespace: longhorn-system, name: standby-e}
spec: {volumeName: pv-standby, active: true}
status: {replicaModeMap: {standby-a1: RW}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: empty}
spec: {volumeName: pv-empty}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-empty}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-empty}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-empty, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {numberOfReplicas: 1}
status: {state: attached, robustness: healthy}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: empty-a1}
spec: {volumeName: pv-empty, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Engine
metadata: {namespace: longhorn-system, name: empty-e}
spec: {volumeName: pv-empty, active: true}
status: {replicaModeMap: {empty-a1: ERR}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: gone}
spec: {volumeName: pv-gone}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-gone}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-gone}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: strange}
spec: {volumeName: pv-strange}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-strange}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-strange}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-strange, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {numberOfReplicas: 1}
status: {state: hibernating, robustness: healthy}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: strange-a1}
spec: {volumeName: pv-strange, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
