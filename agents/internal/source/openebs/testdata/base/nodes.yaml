# The hostname of b1 is not its name.
---
apiVersion: v1
kind: Node
metadata:
  name: a1
  labels: {kubernetes.io/hostname: a1, topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}
---
apiVersion: v1
kind: Node
metadata:
  name: a2
  labels: {kubernetes.io/hostname: a2, topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}
---
apiVersion: v1
kind: Node
metadata:
  name: b1
  labels: {kubernetes.io/hostname: host-b1, topology.kubernetes.io/zone: eu-1b, topology.kubernetes.io/region: eu-1}
---
apiVersion: v1
kind: Node
metadata:
  name: c1
  labels: {kubernetes.io/hostname: c1, topology.kubernetes.io/zone: eu-1c, topology.kubernetes.io/region: eu-1}
