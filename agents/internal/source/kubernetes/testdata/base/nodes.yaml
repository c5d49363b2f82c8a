# Two nodes in two zones. Their hostname labels differ from their names.
---
apiVersion: v1
kind: Node
metadata: {name: n1, labels: {kubernetes.io/hostname: host-n1, topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
status: {addresses: [{type: InternalIP, address: 10.0.0.1}]}
---
apiVersion: v1
kind: Node
metadata: {name: n2, labels: {kubernetes.io/hostname: host-n2, topology.kubernetes.io/zone: eu-1b, topology.kubernetes.io/region: eu-1}}
status: {addresses: [{type: InternalIP, address: 10.0.0.2}]}
