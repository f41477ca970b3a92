apiVersion: v1
data:
  value: file
kind: ConfigMap
metadata:
  annotations:
    config.kubernetes.io/origin: |
      path: nested/http:/SERVER/file.yaml
      repo: file://ROOT/team/platform
      ref: "1.0"
  name: file
---
apiVersion: v1
data:
  value: library
kind: ConfigMap
metadata:
  annotations:
    config.kubernetes.io/origin: |
      path: notCloned/a.yaml
      repo: git@example.invalid:team/library
  name: library
