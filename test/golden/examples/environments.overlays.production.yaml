apiVersion: v1
data:
  CURRENCY: EUR
  LOG_LEVEL: info
  METRICS: enabled
kind: ConfigMap
metadata:
  name: prod-shop-settings-m4kc9mdb8t
  namespace: production
---
apiVersion: v1
data:
  DATABASE_URL: cG9zdGdyZXM6Ly9zaG9wQGRiLnByb2R1Y3Rpb24uZXhhbXBsZS5jb20vc2hvcA==
kind: Secret
metadata:
  name: prod-shop-database-m9f4dtdh94
  namespace: production
type: Opaque
---
apiVersion: v1
kind: Service
metadata:
  name: prod-shop
  namespace: production
spec:
  ports:
  - name: http
    port: 80
    targetPort: http
  selector:
    app: shop
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: prod-shop
  namespace: production
spec:
  replicas: 4
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      annotations:
        prometheus.io/port: "8080"
        prometheus.io/scrape: "true"
      labels:
        app: shop
    spec:
      containers:
      - envFrom:
        - configMapRef:
            name: prod-shop-settings-m4kc9mdb8t
        - secretRef:
            name: prod-shop-database-m9f4dtdh94
        image: registry.example.com/shop:2.3.0
        name: app
        ports:
        - containerPort: 8080
          name: http
        resources:
          limits:
            memory: 512Mi
          requests:
            cpu: 500m
            memory: 128Mi
