apiVersion: v1
data:
  CURRENCY: EUR
kind: ConfigMap
metadata:
  name: shop-settings-t7gmm8cdg4
---
apiVersion: v1
kind: Service
metadata:
  name: shop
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
  name: shop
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
            name: shop-settings-t7gmm8cdg4
        image: registry.example.com/shop:2.3.0
        name: app
        ports:
        - containerPort: 8080
          name: http
        resources:
          requests:
            cpu: 100m
            memory: 128Mi
