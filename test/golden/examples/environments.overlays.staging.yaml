apiVersion: v1
data:
  CURRENCY: EUR
  LOG_LEVEL: debug
kind: ConfigMap
metadata:
  name: staging-shop-settings-g62t54t4b6
  namespace: staging
---
apiVersion: v1
data:
  DATABASE_URL: cG9zdGdyZXM6Ly9zaG9wQGRiLnN0YWdpbmcuZXhhbXBsZS5jb20vc2hvcA==
kind: Secret
metadata:
  name: staging-shop-database-465k48f6c5
  namespace: staging
type: Opaque
---
apiVersion: v1
kind: Service
metadata:
  name: staging-shop
  namespace: staging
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
  name: staging-shop
  namespace: staging
spec:
  replicas: 1
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      containers:
      - envFrom:
        - configMapRef:
            name: staging-shop-settings-g62t54t4b6
        - secretRef:
            name: staging-shop-database-465k48f6c5
        image: registry.example.com/shop:2.3.0
        name: app
        ports:
        - containerPort: 8080
          name: http
        resources:
          requests:
            cpu: 100m
            memory: 128Mi
