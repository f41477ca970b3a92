apiVersion: v1
kind: Service
metadata:
  name: my-app-blue
spec:
  ports:
  - name: http
    port: 80
    targetPort: http
  selector:
    app: my-app
    version: blue
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: my-app-blue
spec:
  replicas: 3
  selector:
    matchLabels:
      app: my-app
      version: blue
  template:
    metadata:
      labels:
        app: my-app
        version: blue
    spec:
      containers:
      - env:
        - name: COLOUR
          value: blue
        image: registry.example.com/my-app:1.4.0
        name: app
        ports:
        - containerPort: 8080
          name: http
