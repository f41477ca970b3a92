// Writes a synthetic GitOps repository: services of 8 objects each, one base that gathers them,
// and overlays (overlays/env-0, env-1, ...) that rename, label and patch them.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';

const RBAC = 'rbac.authorization.k8s.io';
const EVERY_NTH_IS_PATCHED = 5;

const object = (apiVersion, kind, name, content) => ({ apiVersion, kind, metadata: { name }, ...content });
const imageOf = (name) => `registry.example.com/${name}`;

function serviceFiles(name) {
  const container = {
    name: 'app',
    image: `${imageOf(name)}:1.0.0`,
    args: ['--port=8080', '--config=/etc/app'],
    ports: [{ name: 'http', containerPort: 8080 }],
    env: [{ name: 'SERVICE_NAME', value: name }],
    envFrom: [{ configMapRef: { name: `${name}-config` } }],
    readinessProbe: { httpGet: { path: '/healthz', port: 'http' } },
    resources: { requests: { cpu: '100m', memory: '128Mi' } },
  };
  const template = {
    metadata: { labels: { app: name } },
    spec: { serviceAccountName: name, containers: [container] },
  };
  const route = { path: '/', pathType: 'Prefix', backend: { service: { name, port: { name: 'http' } } } };
  return {
    'workload.yaml': [
      object('apps/v1', 'Deployment', name, {
        spec: { replicas: 1, selector: { matchLabels: { app: name } }, template },
      }),
      object('autoscaling/v2', 'HorizontalPodAutoscaler', name, {
        spec: {
          minReplicas: 1,
          maxReplicas: 10,
          scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name },
        },
      }),
    ],
    'network.yaml': [
      object('v1', 'Service', name, {
        spec: { selector: { app: name }, ports: [{ name: 'http', port: 80, targetPort: 'http' }] },
      }),
      object('networking.k8s.io/v1', 'Ingress', name, {
        spec: { rules: [{ host: `${name}.example.com`, http: { paths: [route] } }] },
      }),
    ],
    'access.yaml': [
      object('v1', 'ServiceAccount', name),
      object(`${RBAC}/v1`, 'Role', name, {
        rules: [
          { apiGroups: [''], resources: ['configmaps'], resourceNames: [`${name}-config`], verbs: ['get'] },
        ],
      }),
      object(`${RBAC}/v1`, 'RoleBinding', name, {
        roleRef: { apiGroup: RBAC, kind: 'Role', name },
        subjects: [{ kind: 'ServiceAccount', name }],
      }),
    ],
    'kustomization.yaml': [
      {
        resources: ['workload.yaml', 'network.yaml', 'access.yaml'],
        configMapGenerator: [{ name: `${name}-config`, literals: ['LOG_LEVEL=info'] }],
      },
    ],
  };
}

function overlayFiles(environment, patched) {
  const spec = {
    replicas: 3,
    template: { spec: { containers: [{ name: 'app', env: [{ name: 'ENVIRONMENT', value: environment }] }] } },
  };
  const kustomization = {
    namespace: environment,
    namePrefix: `${environment}-`,
    labels: [{ pairs: { environment }, includeSelectors: true }],
    commonAnnotations: { 'example.com/owner': 'platform' },
    resources: ['../../base'],
    patches: [
      ...patched.map((name) => ({ path: `${name}.yaml` })),
      {
        target: { kind: 'HorizontalPodAutoscaler' },
        patch: stringify([{ op: 'replace', path: '/spec/minReplicas', value: 2 }]),
      },
    ],
    images: patched.map((name) => ({ name: imageOf(name), newTag: `2.0.0-${environment}` })),
  };
  const patches = patched.map((name) => [`${name}.yaml`, [object('apps/v1', 'Deployment', name, { spec })]]);
  return { ...Object.fromEntries(patches), 'kustomization.yaml': [kustomization] };
}

/** Gives the folders of the overlays, relative to `root`. */
export function makeFleet(root, serviceCount, overlayCount) {
  const write = (folder, files) => {
    for (const [name, documents] of Object.entries(files)) {
      const path = join(root, folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, documents.map((document) => stringify(document)).join('---\n'));
    }
  };
  const names = Array.from({ length: serviceCount }, (_, i) => `svc-${i}`);
  for (const name of names) write(`services/${name}`, serviceFiles(name));
  write('base', { 'kustomization.yaml': [{ resources: names.map((name) => `../services/${name}`) }] });
  const patched = names.filter((_, i) => i % EVERY_NTH_IS_PATCHED === 0);
  return Array.from({ length: overlayCount }, (_, i) => {
    write(`overlays/env-${i}`, overlayFiles(`env-${i}`, patched));
    return `overlays/env-${i}`;
  });
}
