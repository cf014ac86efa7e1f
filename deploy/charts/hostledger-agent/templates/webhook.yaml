{{- if .Values.webhook.enabled }}
# The agent fills in this and the Secret. The chart makes them, so that they are removed with the release.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: hostledger-agent-webhook
  labels: {{- include "agent.labels" . | nindent 4 }}
---
apiVersion: v1
kind: Secret
metadata:
  name: hostledger-agent-webhook
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "agent.labels" . | nindent 4 }}
---
apiVersion: v1
kind: Service
metadata:
  name: hostledger-agent-webhook
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "agent.labels" . | nindent 4 }}
spec:
  selector: {{- include "agent.selector" . | nindent 4 }}
  ports:
    - { name: https, port: 443, targetPort: webhook }
{{- if gt (int .Values.replicas) 1 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: hostledger-agent
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "agent.labels" . | nindent 4 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "agent.selector" . | nindent 6 }}
{{- end }}
{{- if .Values.webhook.allowFrom }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: hostledger-agent
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "agent.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "agent.selector" . | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{ port: metrics }]
    - ports: [{ port: webhook }]
      from:
        {{- range .Values.webhook.allowFrom }}
        - ipBlock: { cidr: {{ . | quote }} }
        {{- end }}
{{- end }}
{{- end }}
