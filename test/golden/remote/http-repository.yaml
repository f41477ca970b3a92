apiVersion: v1
data:
  value: library
kind: ConfigMap
metadata:
  annotations:
    config.kubernetes.io/origin: |
      path: notCloned/a.yaml
      repo: http://SERVER/team/library
  name: library
---
apiVersion: v1
data:
  a: b
kind: ConfigMap
metadata:
  annotations:
    config.kubernetes.io/origin: |
      repo: http://SERVER/team/platform
      ref: "1.0"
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
      repo: http://SERVER/team/platform
      ref: "1.0"
  name: web
