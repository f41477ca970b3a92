apiVersion: v1
data:
  value: top
kind: ConfigMap
metadata:
  annotations:
    config.kubernetes.io/origin: |
      path: notCloned/top.yaml
      repo: file://ROOT/team/platform
  name: top
