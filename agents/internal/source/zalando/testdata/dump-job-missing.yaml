# The CronJob that the manifest asks for does not exist.
---
apiVersion: acid.zalan.do/v1
kind: postgresql
metadata: {namespace: shop, name: acid, annotations: {highwater.dev/rpo.zone: 1m}}
spec: {teamId: acid, numberOfInstances: 2, postgresql: {version: '17'}, volume: {size: 1Gi}, enableLogicalBackup: true}
status: {PostgresClusterStatus: Running}
