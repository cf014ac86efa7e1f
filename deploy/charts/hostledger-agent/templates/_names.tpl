{{/* A cluster has one agent, so no name depends on the release. */}}
{{- define "agent.selector" -}}
app.kubernetes.io/name: hostledger-agent
{{- end }}

{{- define "agent.labels" -}}
{{ include "agent.selector" . }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/part-of: hostledger
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* Gives the agent a role, in a namespace or in the whole cluster. */}}
{{- define "agent.binding" -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ if .namespace }}RoleBinding{{ else }}ClusterRoleBinding{{ end }}
metadata:
  name: {{ .name }}
  {{- with .namespace }}
  namespace: {{ . | quote }}
  {{- end }}
  labels: {{- include "agent.labels" .root | nindent 4 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: {{ .kind }}, name: {{ .name }} }
subjects:
  - { kind: ServiceAccount, name: hostledger-agent, namespace: {{ .root.Release.Namespace | quote }} }
{{- end }}
