apiVersion: v1
kind: ServiceAccount
metadata:
  name: hostledger-agent
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "agent.labels" . | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: hostledger-agent
  labels: {{- include "agent.labels" . | nindent 4 }}
rules:
  - apiGroups: [hostledger.io]
    resources: [baremetalclaims, hostclasses]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [hostledger.io]
    resources: [baremetalclaims/status, hostclasses/status]
    verbs: [update]
  - apiGroups: [cluster.x-k8s.io]
    resources: [clusters]
    verbs: [list, watch]
  - apiGroups: ['']
    resources: [namespaces]
    verbs: [get, list, watch]
  - apiGroups: ['']
    resources: [events]
    verbs: [create]
  - apiGroups: [metal3.io]
    resources: [baremetalhosts]
    verbs: [get, list, watch]
  {{- if .Values.handOff.namespaces }}
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [baremetalhosts.metal3.io, hardwaredata.metal3.io]
    verbs: [get]
  {{- end }}
  {{- if .Values.webhook.enabled }}
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingwebhookconfigurations]
    resourceNames: [hostledger-agent-webhook]
    verbs: [get, update]
  {{- end }}
---
{{ include "agent.binding" (dict "root" . "kind" "ClusterRole" "name" "hostledger-agent") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: hostledger-agent
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "agent.labels" . | nindent 4 }}
rules:
  # A create cannot be limited to a name.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [hostledger-agent]
    verbs: [get, update]
  {{- if .Values.handOff.namespaces }}
  - apiGroups: ['']
    resources: [secrets]
    verbs: [get]
  {{- end }}
  {{- if .Values.webhook.enabled }}
  - apiGroups: ['']
    resources: [secrets]
    resourceNames: [hostledger-agent-webhook]
    verbs: [get, update]
  {{- end }}
---
{{ include "agent.binding" (dict "root" . "kind" "Role" "name" "hostledger-agent" "namespace" .Release.Namespace) }}
