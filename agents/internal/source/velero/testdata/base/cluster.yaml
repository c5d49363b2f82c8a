# One claim on EBS, and a bucket on Amazon S3 in another region.
---
apiVersion: v1
kind: Node
metadata: {name: n1, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: shop, name: data, uid: uid-data, creationTimestamp: '2026-03-02T00:00:00Z'}
spec: {volumeName: pvc-uid-data, accessModes: [ReadWriteOnce], resources: {requests: {storage: '1Gi'}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pvc-uid-data, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: '1Gi'}, csi: {driver: ebs.csi.aws.com, volumeHandle: vol-data}}
---
apiVersion: velero.io/v1
kind: BackupStorageLocation
metadata: {namespace: velero, name: default}
spec: {provider: aws, objectStorage: {bucket: default, prefix: prod}, config: {region: us-2}}
status: {phase: Available}
