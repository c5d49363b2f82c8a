# One node, and a claim on EBS that was made at 06:00.
---
apiVersion: v1
kind: Node
metadata: {name: n1, labels: {kubernetes.io/hostname: host-n1, topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
status: {addresses: [{type: InternalIP, address: 10.0.0.1}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: data, creationTimestamp: '2026-03-02T06:00:00Z'}
spec:
  volumeName: pv-data
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-data}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-data}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}
