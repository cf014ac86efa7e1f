{{/* Short enough to take the migration's suffix. */}}
{{- define "hostledger.name" -}}
{{ ternary .Release.Name (printf "%s-hostledger" .Release.Name) (contains "hostledger" .Release.Name) | trunc 55 | trimSuffix "-" }}
{{- end }}

{{- define "hostledger.labels" -}}
app.kubernetes.io/name: hostledger
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/part-of: hostledger
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "hostledger.metadata" -}}
name: {{ include "hostledger.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels: {{- include "hostledger.labels" . | nindent 2 }}
{{- end }}

{{/* The brokers, and not the migration's pod. */}}
{{- define "hostledger.selector" -}}
app.kubernetes.io/name: hostledger
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/component: broker
{{- end }}

{{- define "hostledger.scheme" -}}
{{ if .Values.tls.secretName }}https{{ else }}http{{ end }}
{{- end }}

{{- define "hostledger.httpUrl" -}}
{{- if .Values.public.httpUrl }}
{{- .Values.public.httpUrl }}
{{- else if .Values.ingress.host -}}
https://{{ .Values.ingress.host }}
{{- else }}
{{- include "hostledger.scheme" . }}://{{ include "hostledger.name" . }}.{{ .Release.Namespace }}.svc:{{ .Values.service.port }}
{{- end }}
{{- end }}
