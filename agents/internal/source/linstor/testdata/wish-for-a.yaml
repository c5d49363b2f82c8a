# Protocol A between regions. Without the controller, nothing is credited.
---
apiVersion: piraeus.io/v1
kind: LinstorNodeConnection
metadata: {name: selector}
spec:
  selector: [{matchLabels: [{key: topology.kubernetes.io/region, op: NotSame}]}]
  properties: [{name: DrbdOptions/Net/protocol, value: A}]
