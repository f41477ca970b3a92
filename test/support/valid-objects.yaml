# Objects that a Kubernetes 1.34 API server accepts. A case is one of these with a few fields changed.
service:
  apiVersion: v1
  kind: Service
  spec:
    selector: { app: web }
    ports:
      - { name: http, port: 80, targetPort: http, protocol: TCP, appProtocol: http }
      - { name: metrics, port: 90 }
balancer:
  apiVersion: v1
  kind: Service
  spec:
    type: LoadBalancer
    ports: [{ port: 80, nodePort: 30987 }]
    externalIPs: [192.0.2.1]
    externalTrafficPolicy: Local
    internalTrafficPolicy: Local
    healthCheckNodePort: 30988
    loadBalancerClass: example.com/lb
    loadBalancerSourceRanges: [10.0.0.0/8]
    ipFamilies: [IPv4]
    ipFamilyPolicy: SingleStack
    sessionAffinity: ClientIP
    sessionAffinityConfig: { clientIP: { timeoutSeconds: 60 } }
    trafficDistribution: PreferClose
bareBalancer: { apiVersion: v1, kind: Service, spec: { type: LoadBalancer, ports: [{ port: 80 }] } }
headless: { apiVersion: v1, kind: Service, spec: { clusterIP: None } }
external: { apiVersion: v1, kind: Service, spec: { type: ExternalName, externalName: db.example.com. } }
endpoints:
  apiVersion: v1
  kind: Endpoints
  subsets: [{ addresses: [{ ip: 192.0.2.1 }], ports: [{ name: db, port: 80, protocol: TCP }] }]
slice:
  apiVersion: discovery.k8s.io/v1
  kind: EndpointSlice
  addressType: IPv4
  endpoints: [{ addresses: [192.0.2.1] }]
  ports: [{ name: db, port: 80, protocol: TCP }]
config:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: sample
    namespace: default
    labels: { app: web }
    annotations: { note: text }
    finalizers: [example.com/cleanup]
    ownerReferences: [{ apiVersion: v1, kind: Pod, name: web, uid: a, controller: true }]
  data: { mode: fast }
  binaryData: { blob: YQ== }
secret: { apiVersion: v1, kind: Secret, data: { token: YQ== }, stringData: { password: hunter2 } }
tls:
  {
    apiVersion: v1,
    kind: Secret,
    type: kubernetes.io/tls,
    data: { tls.crt: '' },
    stringData: { tls.key: '' },
  }
registry:
  {
    apiVersion: v1,
    kind: Secret,
    type: kubernetes.io/dockerconfigjson,
    stringData: { .dockerconfigjson: '{}' },
  }
login: { apiVersion: v1, kind: Secret, type: kubernetes.io/basic-auth, stringData: { password: hunter2 } }
ingress:
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  spec:
    ingressClassName: nginx
    tls: [{ hosts: ['*.example.com'], secretName: cert }]
    rules:
      - host: '*.example.com'
        http:
          paths:
            - { path: /, pathType: Prefix, backend: { service: { name: web, port: { number: 80 } } } }
            - { pathType: ImplementationSpecific, backend: { service: { name: web, port: { name: http } } } }
            - { path: /a, pathType: Exact, backend: { resource: { kind: Bucket, name: assets } } }
ingressClass:
  apiVersion: networking.k8s.io/v1
  kind: IngressClass
  spec:
    controller: example.com/ingress
    parameters: { kind: Settings, name: main, scope: Namespace, namespace: default }
network:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  spec:
    podSelector: { matchLabels: { app: web } }
    policyTypes: [Ingress, Egress]
    ingress:
      - from:
          [
            {
              podSelector: {},
              namespaceSelector: { matchExpressions: [{ key: a, operator: In, values: [b] }] },
            },
          ]
        ports: [{ port: 80, endPort: 90, protocol: TCP }]
    egress: [{ to: [{ ipBlock: { cidr: 10.0.0.0/8, except: [10.1.0.0/16] } }] }]
autoscaler:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  spec:
    scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
    minReplicas: 2
    maxReplicas: 5
    metrics:
      - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 80 } } }
      - { type: Pods, pods: { metric: { name: load }, target: { type: AverageValue, averageValue: 1k } } }
      - { type: External, external: { metric: { name: queue }, target: { type: Value, value: 30 } } }
      - type: Object
        object:
          describedObject: { apiVersion: v1, kind: Service, name: web }
          metric: { name: hits }
          target: { type: Value, value: 30 }
      - type: ContainerResource
        containerResource: { name: cpu, container: app, target: { type: AverageValue, averageValue: 1 } }
    behavior:
      scaleDown:
        stabilizationWindowSeconds: 60
        selectPolicy: Min
        policies: [{ type: Pods, value: 1, periodSeconds: 60 }]
oldAutoscaler:
  apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  spec:
    scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
    maxReplicas: 5
    targetCPUUtilizationPercentage: 50
budget:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  spec: { minAvailable: 1, selector: { matchLabels: { app: web } }, unhealthyPodEvictionPolicy: AlwaysAllow }
priority: { apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, value: 1000, preemptionPolicy: Never }
runtime:
  { apiVersion: node.k8s.io/v1, kind: RuntimeClass, handler: runsc, scheduling: { nodeSelector: { a: b } } }
role:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  rules: [{ apiGroups: [''], resources: [pods], verbs: [get] }]
clusterRole:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  rules: [{ nonResourceURLs: [/metrics], verbs: [get] }]
  aggregationRule: { clusterRoleSelectors: [{ matchLabels: { a: b } }] }
binding:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  roleRef: { kind: Role, name: 'a:b' }
  subjects:
    [{ kind: ServiceAccount, name: web }, { kind: User, name: A B, apiGroup: rbac.authorization.k8s.io }]
clusterBinding:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view }
  subjects: [{ kind: ServiceAccount, name: web, namespace: default, apiGroup: '' }]
claim:
  apiVersion: v1
  kind: PersistentVolumeClaim
  spec: { accessModes: [ReadWriteOnce], storageClassName: fast, resources: { requests: { storage: 1Gi } } }
volume:
  apiVersion: v1
  kind: PersistentVolume
  spec:
    accessModes: [ReadWriteOnce]
    capacity: { storage: 1Gi }
    persistentVolumeReclaimPolicy: Retain
    storageClassName: fast
    volumeMode: Filesystem
    nfs: { server: files, path: /data }
localVolume:
  apiVersion: v1
  kind: PersistentVolume
  spec:
    accessModes: [ReadWriteOnce]
    capacity: { storage: 1Gi }
    local: { path: /data }
    nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [{ key: a, operator: Exists }] }] } }
storageClass:
  apiVersion: storage.k8s.io/v1
  kind: StorageClass
  provisioner: example.com/Disk
  reclaimPolicy: Retain
  volumeBindingMode: Immediate
driver:
  {
    apiVersion: storage.k8s.io/v1,
    kind: CSIDriver,
    spec: { fsGroupPolicy: File, volumeLifecycleModes: [Ephemeral] },
  }
quota:
  apiVersion: v1
  kind: ResourceQuota
  spec:
    hard: { pods: 10, requests.cpu: 4, count/jobs.batch: 3 }
    scopes: [NotTerminating]
    scopeSelector: { matchExpressions: [{ scopeName: PriorityClass, operator: In, values: [high] }] }
limits:
  apiVersion: v1
  kind: LimitRange
  spec:
    limits:
      - { type: Container, min: { cpu: 1 }, defaultRequest: { cpu: 2 }, default: { cpu: 3 }, max: { cpu: 4 } }
      - { type: PersistentVolumeClaim, max: { storage: 1Gi } }
webhook:
  apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  webhooks:
    - name: check.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      failurePolicy: Ignore
      matchPolicy: Exact
      reinvocationPolicy: Never
      timeoutSeconds: 5
      clientConfig: { service: { name: web, namespace: default, path: /check, port: 443 } }
      matchConditions: [{ name: always, expression: 'true' }]
      rules:
        [
          {
            operations: [CREATE],
            apiGroups: [example.com],
            apiVersions: [v1],
            resources: [widgets],
            scope: '*',
          },
        ]
policy:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  spec:
    matchConstraints:
      resourceRules:
        [{ operations: [CREATE], apiGroups: [example.com], apiVersions: [v1], resources: [widgets] }]
    validations: [{ expression: 'true' }]
policyBinding:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  spec: { policyName: sample, validationActions: [Deny] }
definition:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: { name: samples.example.com }
  spec:
    group: example.com
    scope: Namespaced
    names: { kind: Sample, plural: samples, shortNames: [sm], categories: [all] }
    conversion:
      strategy: Webhook
      webhook: { conversionReviewVersions: [v1], clientConfig: { url: 'https://example.com' } }
    versions:
      - name: v1
        served: true
        storage: true
        additionalPrinterColumns: [{ name: Size, type: string, jsonPath: .size }]
        schema:
          openAPIV3Schema:
            type: object
            properties:
              size: { x-kubernetes-int-or-string: true }
              tags: { type: array, items: { type: string } }
              extra: { type: object, additionalProperties: { x-kubernetes-preserve-unknown-fields: true } }
apiService:
  apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata: { name: v1.sample.example.com }
  spec:
    group: sample.example.com
    version: v1
    groupPriorityMinimum: 100
    versionPriority: 100
    insecureSkipTLSVerify: true
    service: { name: web, namespace: default }
namespace: { apiVersion: v1, kind: Namespace }
account: { apiVersion: v1, kind: ServiceAccount }
lease: { apiVersion: coordination.k8s.io/v1, kind: Lease, spec: { renewTime: '2025-01-31T09:30:00.000000Z' } }
