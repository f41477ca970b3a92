apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: widgets.example.com }
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Widget, plural: widgets }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [size]
              properties:
                size: { type: integer, minimum: 1, exclusiveMinimum: true, multipleOf: 2, default: 4 }
                colour: { type: string, enum: [red, blue], nullable: true }
                code: { type: string, pattern: '^[a-z]+$', maxLength: 5 }
                since: { type: string, format: date-time }
                port: { x-kubernetes-int-or-string: true, anyOf: [{ type: integer }, { type: string }] }
                tags: { type: object, additionalProperties: { type: string }, maxProperties: 3 }
                inner:
                  type: object
                  x-kubernetes-embedded-resource: true
                  x-kubernetes-preserve-unknown-fields: true
                parts:
                  type: array
                  minItems: 1
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [id]
                  items:
                    type: object
                    required: [id]
                    oneOf: [{ required: [id] }, { not: { required: [id] } }]
                    properties: { id: { type: string } }
---
apiVersion: example.com/v1
kind: Widget
metadata: { name: w }
spec:
  size: 2
  colour: red
  code: abc
  since: '2024-01-02T03:04:05Z'
  port: http
  tags: { a: b }
  inner: { apiVersion: v1, kind: Pod, metadata: { name: p } }
  parts: [{ id: a }, { id: b }]
