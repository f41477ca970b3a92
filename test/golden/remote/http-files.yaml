apiVersion: v1
data:
  value: deep
kind: ConfigMap
metadata:
  annotations:
    config.kubernetes.io/origin: |
      path: raw/deep.yaml
      repo: http://SERVER/team/files
      ref: x
  name: deep
---
apiVersion: v1
data:
  value: file
kind: ConfigMap
metadata:
  annotations:
    config.kubernetes.io/origin: |
      path: http:/SERVER/moved.yaml
  name: file
