apiVersion: v1
data:
  value: extra
kind: ConfigMap
metadata:
  annotations:
    alpha.config.kubernetes.io/transformations: |
      - repo: https://example.invalid/team/platform
        configuredIn: component/kustomization.yaml
        configuredBy:
          apiVersion: builtin
          kind: SuffixTransformer
    config.kubernetes.io/origin: |
      path: component/extra.yaml
      repo: https://example.invalid/team/platform
  name: extra-c
---
apiVersion: v1
data:
  value: library
kind: ConfigMap
metadata:
  annotations:
    alpha.config.kubernetes.io/transformations: |
      - repo: https://example.invalid/team/platform
        configuredIn: component/kustomization.yaml
        configuredBy:
          apiVersion: builtin
          kind: SuffixTransformer
    config.kubernetes.io/origin: |
      path: notCloned/a.yaml
      repo: file://ROOT/team/library
  name: library-c
