# Without the REST API, nothing is credited.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: data}
spec: {volumeName: pv-data}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-data}
spec:
  capacity: {storage: 10Gi}
  csi: {driver: io.openebs.csi-mayastor, volumeHandle: pv-data}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: postgres}
spec:
  nodeName: a1
  containers: [{name: db, image: postgres}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
status: {phase: Running}
