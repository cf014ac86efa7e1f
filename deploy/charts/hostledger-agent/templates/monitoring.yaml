{{- define "agent.monitoringMetadata" -}}
name: hostledger-agent
namespace: {{ .Release.Namespace | quote }}
labels: {{- merge (dict) .Values.metrics.labels (include "agent.labels" . | fromYaml) | toYaml | nindent 2 }}
{{- end }}

{{- if .Values.metrics.prometheusOperator -}}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {{- include "agent.monitoringMetadata" . | nindent 2 }}
spec:
  selector:
    matchLabels: {{- include "agent.selector" . | nindent 6 }}
  podMetricsEndpoints:
    - port: metrics
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {{- include "agent.monitoringMetadata" . | nindent 2 }}
spec: {{- .Files.Get "alerts.yaml" | nindent 2 }}
{{- end }}
