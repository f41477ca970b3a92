apiVersion: v1
data:
  a: b
kind: ConfigMap
metadata:
  name: o-made-4h2mbtbbt6
---
apiVersion: v1
data:
  value: one
kind: ConfigMap
metadata:
  name: o-web
