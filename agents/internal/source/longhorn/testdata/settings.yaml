# Longhorn deletes the pod once it is evicted, and jobs attach a detached volume.
---
apiVersion: longhorn.io/v1beta2
kind: Setting
metadata: {namespace: longhorn-system, name: node-down-pod-deletion-policy}
value: delete-statefulset-pod
---
apiVersion: longhorn.io/v1beta2
kind: Setting
metadata: {namespace: longhorn-system, name: allow-recurring-job-while-volume-detached}
value: 'true'
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {namespace: shop, name: db}
spec: {selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db}}}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: db-0, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, uid: db, controller: true}]}
spec: {nodeName: a1, tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}], volumes: [{name: d, persistentVolumeClaim: {claimName: data}}]}
status: {phase: Running}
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
kind: RecurringJob
metadata: {namespace: longhorn-system, name: hourly}
spec: {task: snapshot, cron: 0 * * * *, groups: [default], retain: 7}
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
spec: {numberOfReplicas: 1}
status: {state: detached, robustness: unknown}
---
apiVersion: longhorn.io/v1beta2
kind: Replica
metadata: {namespace: longhorn-system, name: detached-a1}
spec: {volumeName: pv-detached, nodeID: a1, healthyAt: '2026-03-02T06:00:00Z'}
