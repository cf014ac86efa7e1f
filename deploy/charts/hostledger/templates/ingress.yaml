{{- if .Values.ingress.host -}}
{{- if not .Values.metrics.tokenSecretName }}
{{- fail "ingress.host needs metrics.tokenSecretName, or anybody could read /metrics" }}
{{- end -}}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "hostledger.metadata" . | nindent 2 }}
  annotations: {{- toYaml .Values.ingress.annotations | nindent 4 }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  tls:
    - hosts: [{{ .Values.ingress.host | quote }}]
      secretName: {{ .Values.ingress.tlsSecretName | quote }}
  rules:
    - host: {{ .Values.ingress.host | quote }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: {{ include "hostledger.name" . }}, port: { name: http } }
{{- end }}
