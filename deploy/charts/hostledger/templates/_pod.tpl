{{/* What the brokers and the migration share. Both meet the restricted pod security level. */}}
{{- define "hostledger.pod" -}}
enableServiceLinks: false
priorityClassName: {{ .Values.priorityClassName | quote }}
imagePullSecrets: {{- toYaml .Values.imagePullSecrets | nindent 2 }}
nodeSelector: {{- toYaml .Values.nodeSelector | nindent 2 }}
tolerations: {{- toYaml .Values.tolerations | nindent 2 }}
securityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  fsGroup: 1000
  seccompProfile: { type: RuntimeDefault }
{{- end }}

{{- define "hostledger.container" -}}
image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
resources: {{- toYaml .Values.resources | nindent 2 }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
{{- end }}

{{/* Takes the values of `database` or `migration`. */}}
{{- define "hostledger.databaseUrl" -}}
- name: HOSTLEDGER_DATABASE_URL
  valueFrom:
    secretKeyRef: { name: {{ .secretName | quote }}, key: {{ .key | quote }} }
{{- end }}

{{/* Takes a Secret's name and a file's. Only the certificate is shown, since such a Secret may hold its key too. */}}
{{- define "hostledger.authority" -}}
- secret:
    name: {{ first . | quote }}
    items: [{ key: ca.crt, path: {{ last . }} }]
{{- end }}
