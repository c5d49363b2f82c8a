# All of these are healthy. Only "spread" outlives a zone, and "single" and "stacked" outlive no node.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: spread}
spec: {volumeName: pv-spread}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-spread}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-spread}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-spread, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {numberOfReplicas: 3}
status: {state: attached, robustness: healthy}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: spread-a1}
spec: {volumeName: pv-spread, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: spread-a2}
spec: {volumeName: pv-spread, nodeID: a2, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: spread-b1}
spec: {volumeName: pv-spread, nodeID: b1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Engine
metadata: {namespace: longhorn-system, name: spread-e}
spec: {volumeName: pv-spread, active: true}
status: {replicaModeMap: {spread-a1: RW, spread-a2: RW, spread-b1: RW}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: zonal}
spec: {volumeName: pv-zonal}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-zonal}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-zonal}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-zonal, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {numberOfReplicas: 2}
status: {state: attached, robustness: healthy}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: zonal-a1}
spec: {volumeName: pv-zonal, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: zonal-a2}
spec: {volumeName: pv-zonal, nodeID: a2, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Engine
metadata: {namespace: longhorn-system, name: zonal-e}
spec: {volumeName: pv-zonal, active: true}
status: {replicaModeMap: {zonal-a1: RW, zonal-a2: RW}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: single}
spec: {volumeName: pv-single}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-single}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-single}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-single, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {numberOfReplicas: 1}
status: {state: attached, robustness: healthy}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: single-a1}
spec: {volumeName: pv-single, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Engine
metadata: {namespace: longhorn-system, name: single-e}
spec: {volumeName: pv-single, active: true}
status: {replicaModeMap: {single-a1: RW}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: stacked}
spec: {volumeName: pv-stacked}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-stacked}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-stacked}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-stacked, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {numberOfReplicas: 1}
status: {state: attached, robustness: healthy}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: stacked-a1}
spec: {volumeName: pv-stacked, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Engine
metadata: {namespace: longhorn-system, name: stacked-e}
spec: {volumeName: pv-stacked, active: true}
status: {replicaModeMap: {stacked-a1: RW, stacked-a1-2: RW}}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: stacked-a1-2}
spec: {volumeName: pv-stacked, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
# Azure's fault domains are not zones.
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata: {namespace: longhorn-system, name: f0}
status: {zone: '0', region: eu-1, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata: {namespace: longhorn-system, name: f1}
status: {zone: '1', region: eu-1, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: azure}
spec: {volumeName: pv-azure}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-azure}
spec: {capacity: {storage: 1Gi}, csi: {driver: driver.longhorn.io, volumeHandle: pv-azure}}
---
apiVersion: longhorn.io/v1beta2
kind: Volume
metadata: {namespace: longhorn-system, name: pv-azure, creationTimestamp: '2026-03-02T06:00:00Z'}
spec: {numberOfReplicas: 2}
status: {state: attached, robustness: healthy}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: azure-f0}
spec: {volumeName: pv-azure, nodeID: f0, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: azure-f1}
spec: {volumeName: pv-azure, nodeID: f1, healthyAt: '2026-03-02T06:00:00Z'}
---
apiVersion: longhorn.io/v1beta2
kind: Engine
metadata: {namespace: longhorn-system, name: azure-e}
spec: {volumeName: pv-azure, active: true}
status: {replicaModeMap: {azure-f0: RW, azure-f1: RW}}
