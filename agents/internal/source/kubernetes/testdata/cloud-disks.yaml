# Zonal and regional disks.
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: ebs}
spec:
  volumeName: pv-ebs
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-ebs}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-1}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.ebs.csi.aws.com/zone, operator: In, values: [eu-1b]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: ebs-no-affinity-is-not-regional}
spec:
  volumeName: pv-ebs-no-affinity-is-not-regional
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-ebs-no-affinity-is-not-regional}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-2}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: ebs-old-labels}
spec:
  volumeName: pv-ebs-old-labels
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-ebs-old-labels, labels: {failure-domain.beta.kubernetes.io/zone: eu-1a}}
spec:
  capacity: {storage: 1Gi}
  awsElasticBlockStore: {volumeID: vol-3}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: gce-zonal}
spec:
  volumeName: pv-gce-zonal
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-gce-zonal}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: pd.csi.storage.gke.io, volumeHandle: projects/p/zones/eu-1a/disks/d}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: gce-regional}
spec:
  volumeName: pv-gce-regional
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-gce-regional}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: pd.csi.storage.gke.io, volumeHandle: projects/p/regions/eu-1/disks/d}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.gke.io/zone, operator: In, values: [eu-1a]}]}, {matchExpressions: [{key: topology.gke.io/zone, operator: In, values: [eu-1b]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: azure-lrs}
spec:
  volumeName: pv-azure-lrs
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-azure-lrs}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: disk.csi.azure.com, volumeHandle: d1, volumeAttributes: {skuName: Premium_LRS}}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.disk.csi.azure.com/zone, operator: In, values: [eu-1a]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: azure-zrs}
spec:
  volumeName: pv-azure-zrs
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-azure-zrs}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: disk.csi.azure.com, volumeHandle: d2, volumeAttributes: {skuname: Premium_ZRS}}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.disk.csi.azure.com/zone, operator: In, values: [eu-1a]}]}, {matchExpressions: [{key: topology.disk.csi.azure.com/zone, operator: In, values: [eu-1b]}]}, {matchExpressions: [{key: topology.disk.csi.azure.com/zone, operator: In, values: ['']}]}]}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: zrs}
provisioner: disk.csi.azure.com
parameters: {skuName: StandardSSD_ZRS}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: azure-zrs-by-class}
spec:
  volumeName: pv-azure-zrs-by-class
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-azure-zrs-by-class}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: disk.csi.azure.com, volumeHandle: d3}
  storageClassName: zrs
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.disk.csi.azure.com/zone, operator: In, values: [eu-1a]}]}, {matchExpressions: [{key: topology.disk.csi.azure.com/zone, operator: In, values: [eu-1b]}]}, {matchExpressions: [{key: topology.disk.csi.azure.com/zone, operator: In, values: ['']}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: azure-lrs-of-replaced-class}
spec:
  volumeName: pv-azure-lrs-of-replaced-class
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-azure-lrs-of-replaced-class}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: disk.csi.azure.com, volumeHandle: d4}
  storageClassName: zrs
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.disk.csi.azure.com/zone, operator: In, values: [eu-1a]}]}]}}
---
apiVersion: v1
kind: Node
metadata: {name: aks, labels: {kubernetes.io/hostname: host-aks, topology.kubernetes.io/zone: '0', topology.kubernetes.io/region: eu-1}}
spec:
  providerID: azure:///subscriptions/s/vm/0
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: azure-no-zone}
spec:
  volumeName: pv-azure-no-zone
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-azure-no-zone}
spec:
  capacity: {storage: 1Gi}
  csi: {driver: disk.csi.azure.com, volumeHandle: d5}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.disk.csi.azure.com/zone, operator: In, values: ['']}]}]}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: fault-domain-is-no-zone}
spec:
  nodeName: aks
  volumes: [{name: azure-no-zone, persistentVolumeClaim: {claimName: azure-no-zone}}]
