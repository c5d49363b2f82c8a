# Two nodes in one zone and one in another, and a bucket for backups.
---
apiVersion: v1
kind: Node
metadata: {name: a1, labels: {topology.kubernetes.io/zone: eu-1a, topology.kubernetes.io/region: eu-1}}
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata: {namespace: longhorn-system, name: a1}
status: {zone: eu-1a, region: eu-1, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata: {namespace: longhorn-system, name: a2}
status: {zone: eu-1a, region: eu-1, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: longhorn.io/v1beta2
kind: Node
metadata: {namespace: longhorn-system, name: b1}
status: {zone: eu-1b, region: eu-1, conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: longhorn.io/v1beta2
kind: BackupTarget
metadata: {namespace: longhorn-system, name: default}
spec: {backupTargetURL: 's3://vault@us-east-1/'}
status: {available: true}
