# Generated from apps/agent/kube by: npx vitest run apps/agent/kube -u
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: hostclasses.hostledger.io
  labels:
    app.kubernetes.io/part-of: hostledger
spec:
  group: hostledger.io
  scope: Namespaced
  names:
    kind: HostClass
    plural: hostclasses
    singular: hostclass
    shortNames:
      - hclass
    categories:
      - hostledger
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Tenant
          type: string
          jsonPath: .status.tenant
        - name: Pool
          type: string
          jsonPath: .spec.pool
        - name: Shared
          type: boolean
          jsonPath: .spec.shared
        - name: Copy
          type: boolean
          jsonPath: .status.copy
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          type: object
          description: A named template for claims
          properties:
            spec:
              type: object
              default: {}
              properties:
                pool:
                  type: string
                  maxLength: 63
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                selector:
                  description: A label selector, as a string ("rack in (r1,r2),gen>3") or as matchLabels and matchExpressions
                  x-kubernetes-preserve-unknown-fields: true
                minimum:
                  type: object
                  properties:
                    arch:
                      type: string
                      minLength: 1
                      maxLength: 63
                    cpus:
                      type: integer
                      minimum: 0
                      maximum: 2147483647
                    memoryMiB:
                      type: integer
                      minimum: 0
                      maximum: 2147483647
                    diskGiB:
                      type: integer
                      minimum: 0
                      maximum: 2147483647
                    gpus:
                      type: integer
                      minimum: 0
                      maximum: 2147483647
                spread:
                  type: object
                  required:
                    - label
                    - maxPerValue
                  description: At most this many hosts for each value of the label
                  properties:
                    label:
                      type: string
                      maxLength: 317
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                    maxPerValue:
                      type: integer
                      minimum: 1
                      maximum: 1000
                together:
                  type: object
                  required:
                    - label
                  description: All hosts on one value of the label
                  properties:
                    label:
                      type: string
                      maxLength: 317
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                lease:
                  type: string
                  maxLength: 32
                  pattern: ^(\d+(ms|s|m|h|d))+$
                  description: Starts at binding
                parameters:
                  type: object
                  description: For the provisioner; not secret
                  x-kubernetes-preserve-unknown-fields: true
                shared:
                  description: Other tenants may use it
                  type: boolean
            status:
              type: object
              default:
                observedGeneration: -1
              properties:
                classId:
                  type: string
                  pattern: ^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$
                tenant:
                  type: string
                  maxLength: 63
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                copy:
                  description: The class lives elsewhere, and is shown for the claims that use it
                  type: boolean
                observedGeneration:
                  type: integer
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  items:
                    type: object
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                    properties:
                      type:
                        type: string
                        maxLength: 63
                        pattern: ^[A-Z][A-Za-z0-9]*$
                      status:
                        type: string
                        enum:
                          - "True"
                          - "False"
                      reason:
                        type: string
                        maxLength: 63
                        pattern: ^[A-Z][A-Za-z0-9]*$
                      message:
                        type: string
                        maxLength: 2048
                      lastTransitionTime:
                        type: string
                        format: date-time
