# A mode that is only declared gives no quorum. Detection takes 20 ± 5 s.
---
apiVersion: acid.zalan.do/v1
kind: postgresql
metadata: {namespace: shop, name: acid, annotations: {highwater.dev/rpo.zone: 1m}}
spec: {teamId: acid, numberOfInstances: 2, postgresql: {version: '17'}, volume: {size: 1Gi}, patroni: {ttl: 20, loop_wait: 5, synchronous_mode: true, synchronous_mode_strict: true}}
status: {PostgresClusterStatus: Running}
