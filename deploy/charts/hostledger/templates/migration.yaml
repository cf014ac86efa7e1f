{{- if .Values.migration.enabled -}}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ include "hostledger.name" . }}-migrate
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "hostledger.labels" . | nindent 4 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    # A Job that failed stays, for its log.
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 3
  template:
    metadata:
      labels:
        {{- include "hostledger.labels" . | nindent 8 }}
        app.kubernetes.io/component: migration
    spec:
      automountServiceAccountToken: false
      {{- include "hostledger.pod" . | nindent 6 }}
      restartPolicy: Never
      containers:
        - name: migrate
          {{- include "hostledger.container" . | nindent 10 }}
          args: [migrate{{ with .Values.migration.servingRole }}, --serving-role, {{ quote . }}{{ end }}]
          env:
            {{- include "hostledger.databaseUrl" .Values.migration | nindent 12 }}
      {{- with .Values.database.caSecretName }}
            - { name: HOSTLEDGER_DATABASE_CA_FILE, value: /etc/hostledger/database-ca.crt }
          volumeMounts:
            - { name: secrets, mountPath: /etc/hostledger, readOnly: true }
      volumes:
        - name: secrets
          projected:
            sources: {{- include "hostledger.authority" (list . "database-ca.crt") | nindent 14 }}
      {{- end }}
{{- end }}
