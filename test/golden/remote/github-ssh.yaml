apiVersion: v1
data:
  value: library
kind: ConfigMap
metadata:
  annotations:
    config.kubernetes.io/origin: |
      path: notCloned/a.yaml
      repo: https://github.com/team/library
  name: library
---
apiVersion: v1
data:
  a: b
kind: ConfigMap
metadata:
  annotations:
    config.kubernetes.io/origin: |
      repo: git@github.com:team/platform.git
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
      repo: git@github.com:team/platform.git
  name: web
