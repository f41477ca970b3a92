apiVersion: v1
data:
  a: b
kind: ConfigMap
metadata:
  annotations:
    config.kubernetes.io/origin: |
      repo: git@example.invalid:team/platform
      configuredIn: base/kustomization.yaml
      configuredBy:
        apiVersion: builtin
        kind: ConfigMapGenerator
  name: made-4h2mbtbbt6
---
apiVersion: v1
data:
  value: two
kind: ConfigMap
metadata:
  annotations:
    config.kubernetes.io/origin: |
      path: base/web.yaml
      repo: git@example.invalid:team/platform
  name: web
