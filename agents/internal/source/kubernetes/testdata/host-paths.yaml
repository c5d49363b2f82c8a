# Only the first and the last pod keep data of their own on the node.
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: keeps-data}
spec:
  nodeName: n1
  volumes: [{name: v0, hostPath: {path: /srv/data/}}, {name: v1, hostPath: {path: /var/run/docker.sock}}, {name: v2, hostPath: {path: /etc}}, {name: v3, hostPath: {path: /}}]
  containers: [{name: c, volumeMounts: [{name: v0}, {name: v1}, {name: v2}, {name: v3}]}]
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: only-reads}
spec:
  nodeName: n1
  volumes: [{name: v0, hostPath: {path: /srv/data}}]
  containers: [{name: c, volumeMounts: [{name: v0, readOnly: true}]}]
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: node-agent-x, ownerReferences: [{kind: DaemonSet, name: node-agent, controller: true}]}
spec:
  nodeName: n1
  volumes: [{name: v0, hostPath: {path: /var/lib/agent}}]
  containers: [{name: c, volumeMounts: [{name: v0}]}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {namespace: shop, name: store, annotations: {highwater.dev/tier: gold}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: store-x, ownerReferences: [{kind: DaemonSet, name: store, controller: true}]}
spec:
  nodeName: n2
  volumes: [{name: v0, hostPath: {path: /var/lib/store}}]
  containers: [{name: c, volumeMounts: [{name: v0}]}]
