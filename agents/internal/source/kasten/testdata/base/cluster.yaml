# One node, and a claim on EBS that was made at 01:00.
---
apiVersion: v1
kind: Node
metadata: {name: n1, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: data, creationTimestamp: '2026-03-02T01:00:00Z'}
spec: {volumeName: pv-shop-data}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-shop-data}
spec: {capacity: {storage: 1Gi}, storageClassName: gp3, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-data}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [eu-1a]}]}]}}}
