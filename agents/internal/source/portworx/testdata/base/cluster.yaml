# Two zones, a class with two replicas, and a pair that carries data.
---
apiVersion: v1
kind: Node
metadata: {name: a1, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
---
apiVersion: v1
kind: Node
metadata: {name: b1, labels: {topology.kubernetes.io/zone: eu-1b, topology.kubernetes.io/region: eu-1}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: two, creationTimestamp: '2026-03-02T05:00:00Z'}
provisioner: pxd.portworx.com
parameters: {repl: '2'}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: ClusterPair
metadata: {namespace: shop, name: remote}
spec: {options: {token: hunter2}}
status: {storageStatus: Ready, schedulerStatus: Ready}
---
apiVersion: stork.libopenstorage.org/v1alpha1
kind: SchedulePolicy
metadata: {name: quarter}
policy: {interval: {intervalMinutes: 15}}
