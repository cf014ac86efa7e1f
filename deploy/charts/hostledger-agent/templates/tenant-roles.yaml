{{- if .Values.tenantRoles }}
# Neither gives a write to status, which the agent trusts.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: hostledger-edit
  labels:
    {{- include "agent.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-edit: 'true'
    rbac.authorization.k8s.io/aggregate-to-admin: 'true'
rules:
  - apiGroups: [hostledger.io]
    resources: [baremetalclaims, hostclasses]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - apiGroups: [hostledger.io]
    resources: [baremetalclaims/scale]
    verbs: [get, update, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: hostledger-view
  labels:
    {{- include "agent.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-view: 'true'
rules:
  - apiGroups: [hostledger.io]
    resources: [baremetalclaims, hostclasses]
    verbs: [get, list, watch]
{{- end }}
