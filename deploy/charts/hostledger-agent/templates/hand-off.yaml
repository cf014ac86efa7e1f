{{- if .Values.handOff.namespaces }}
{{- if has .Release.Namespace .Values.handOff.namespaces }}
{{- fail "handOff.namespaces must not have the agent's own namespace, which holds the passwords of all BMCs" }}
{{- end }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: hostledger-agent-hand-off
  labels: {{- include "agent.labels" . | nindent 4 }}
rules:
  - apiGroups: [metal3.io]
    resources: [baremetalhosts]
    verbs: [create, patch, delete]
  - apiGroups: ['']
    resources: [secrets]
    verbs: [get, list, create, update, delete]
{{- range .Values.handOff.namespaces }}
---
{{ include "agent.binding" (dict "root" $ "kind" "ClusterRole" "name" "hostledger-agent-hand-off" "namespace" .) }}
{{- end }}
{{- end }}
