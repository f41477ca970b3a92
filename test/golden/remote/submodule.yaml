apiVersion: v1
data:
  value: library
kind: ConfigMap
metadata:
  annotations:
    config.kubernetes.io/origin: |
      path: library/a.yaml
      repo: file://ROOT/team/platform
  name: library
