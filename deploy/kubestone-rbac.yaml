# Optional. Lets the agent read the logs of every pod in one namespace, to pick up finished Kubestone runs.
# Change both "namespace: kubestone" lines if your benchmarks run elsewhere.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: highwater-benchmark-logs
  namespace: kubestone
rules:
  - apiGroups: ['']
    resources: [pods/log]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: highwater-benchmark-logs
  namespace: kubestone
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: highwater-benchmark-logs
subjects:
  - kind: ServiceAccount
    name: highwater-agent
    namespace: highwater
