{{- define "hostledger.monitoringMetadata" -}}
name: {{ include "hostledger.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels: {{- merge (dict) .Values.metrics.labels (include "hostledger.labels" . | fromYaml) | toYaml | nindent 2 }}
{{- end }}

{{- if .Values.metrics.prometheusOperator -}}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {{- include "hostledger.monitoringMetadata" . | nindent 2 }}
spec:
  selector:
    matchLabels: {{- include "hostledger.selector" . | nindent 6 }}
  podMetricsEndpoints:
    - port: http
      scheme: {{ include "hostledger.scheme" . }}
      {{- with .Values.metrics.tlsConfig }}
      tlsConfig: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.metrics.tokenSecretName }}
      authorization:
        credentials: { name: {{ quote . }}, key: token }
      {{- end }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {{- include "hostledger.monitoringMetadata" . | nindent 2 }}
spec: {{- .Files.Get "alerts.yaml" | nindent 2 }}
{{- end }}
