{{- if .Values.head.configMap }}
{{- $name := include "hostledger.name" . }}
# The brokers write its data. The chart gives none, so an upgrade leaves theirs alone.
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}-head
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "hostledger.labels" . | nindent 4 }}
---
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "hostledger.metadata" . | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {{- include "hostledger.metadata" . | nindent 2 }}
rules:
  - { apiGroups: [''], resources: [configmaps], resourceNames: [{{ $name }}-head], verbs: [get, patch] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {{- include "hostledger.metadata" . | nindent 2 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }} }
subjects:
  - { kind: ServiceAccount, name: {{ $name }}, namespace: {{ .Release.Namespace | quote }} }
{{- end }}
