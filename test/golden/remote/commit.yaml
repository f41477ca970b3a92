apiVersion: v1
data:
  a: b
kind: ConfigMap
metadata:
  annotations:
    config.kubernetes.io/origin: |
      repo: ssh://git@example.invalid:2222/team/platform
      ref: FIRST
      configuredIn: base/kustomization.yaml
      configuredBy:
        apiVersion: builtin
        kind: ConfigMapGenerator
  name: made-4h2mbtbbt6
---
apiVersion: v1
data:
  value: one
kind: ConfigMap
metadata:
  annotations:
    config.kubernetes.io/origin: |
      path: base/web.yaml
      repo: ssh://git@example.invalid:2222/team/platform
      ref: FIRST
  name: web
