apiVersion: v1
data:
  value: patched
kind: ConfigMap
metadata:
  annotations:
    alpha.config.kubernetes.io/transformations: |
      - configuredIn: kustomization.yaml
        configuredBy:
          apiVersion: builtin
          kind: PatchTransformer
      - configuredIn: http:/SERVER/prefixer.yaml
        configuredBy:
          apiVersion: builtin
          kind: PrefixTransformer
          name: p
    config.kubernetes.io/origin: |
      path: http:/SERVER/file.yaml
  name: p-file
---
apiVersion: v1
data:
  A: "1"
  key: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: file
    data:
      value: file
  settings.env: |
    A=1
kind: ConfigMap
metadata:
  annotations:
    alpha.config.kubernetes.io/transformations: |
      - configuredIn: kustomization.yaml
        configuredBy:
          apiVersion: builtin
          kind: PatchTransformer
      - configuredIn: http:/SERVER/prefixer.yaml
        configuredBy:
          apiVersion: builtin
          kind: PrefixTransformer
          name: p
    config.kubernetes.io/origin: |
      configuredIn: kustomization.yaml
      configuredBy:
        apiVersion: builtin
        kind: ConfigMapGenerator
  name: p-made-8dk48k4245
