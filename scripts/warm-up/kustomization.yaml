# Uses what the examples do not, so that the code for it gets into the code cache.
resources:
  - ../../examples/statefulset-canary/overlays/canary
labels:
  - pairs: { team: data }
    includeSelectors: true
commonAnnotations:
  notes: |
    Two lines,
    the second with a "quote".
  summary: >-
    A sentence that is long enough to be folded where it is printed, as descriptions mostly are.
patchesStrategicMerge:
  - '{apiVersion: v1, kind: Service, metadata: {name: db}, spec: {ports: [{port: 5432, protocol: TCP}]}}'
replacements:
  - source: { kind: Service }
    targets:
      - select: { kind: Stateful.* }
        fieldPaths:
          - spec.template.spec.containers.[name=db].name
