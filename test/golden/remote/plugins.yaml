apiVersion: v1
data:
  value: library
kind: ConfigMap
metadata:
  annotations:
    alpha.config.kubernetes.io/transformations: |
      - repo: file://ROOT/team/platform
        ref: "1.0"
        configuredIn: plugins/prefixer.yaml
        configuredBy:
          apiVersion: builtin
          kind: PrefixTransformer
          name: p
    config.kubernetes.io/origin: |
      path: notCloned/a.yaml
      repo: file://ROOT/team/library
  name: p-library
