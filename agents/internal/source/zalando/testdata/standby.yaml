# A standby cluster is promoted by hand. The second cluster has no StatefulSet.
---
apiVersion: acid.zalan.do/v1
kind: postgresql
metadata: {namespace: shop, name: acid, annotations: {highwater.dev/rpo.zone: 1m}}
spec: {teamId: acid, numberOfInstances: 2, postgresql: {version: '17'}, volume: {size: 1Gi}, standby: {s3_wal_path: 's3://wal/acid'}}
status: {PostgresClusterStatus: Running}
---
apiVersion: acid.zalan.do/v1
kind: postgresql
metadata: {namespace: shop, name: new, annotations: {highwater.dev/rpo.zone: 1m}}
spec: {teamId: acid, numberOfInstances: 2, postgresql: {version: '17'}, volume: {size: 1Gi}}
status: {PostgresClusterStatus: Creating}
