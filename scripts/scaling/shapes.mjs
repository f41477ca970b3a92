// Inputs that grow in one direction. `files(n, v)` gives an overlay of size n; `v` is "a" or "b", and
// `diff` compares the two. Every overlay has a Deployment called "app".
import { stringify } from 'yaml';

const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));
const keyed = (n, make) => Object.fromEntries(times(n, make));
const yaml = (value) => stringify(value, { aliasDuplicateObjects: false, lineWidth: 0 });
const stream = (documents) => documents.map(yaml).join('---\n');

const configMap = (name, data) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data });
const workload = (name, spec) => ({ apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name }, spec });
const withContainers = (name, containers) => workload(name, { template: { spec: { containers } } });

function deployment(name, container = {}, others = []) {
  const containers = [{ name: 'main', image: `${name}:1`, ...container }, ...others];
  const labels = { app: name };
  return workload(name, {
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers } },
  });
}

const overlay = (settings, objects = [], app = deployment('app')) => ({
  'kustomization.yaml': yaml({ resources: ['objects.yaml'], ...settings }),
  'objects.yaml': stream([app, ...objects]),
});
const fleet = (n, container = () => ({})) => times(n, (i) => deployment(`d${i}`, container(i)));

const OF_OVERLAYS = ['build', 'render', 'list', 'diff', 'check', 'explain', 'localize'];
const shape = (n, files, ...more) => ({ n, files, commands: [...OF_OVERLAYS, ...more] });

const bigConfigMap = (n, data) =>
  shape(
    n,
    (size, v) => ({
      ...overlay({ patches: [{ path: 'patch.yaml' }] }, [configMap('big', data(size, 'old'))]),
      'patch.yaml': yaml(configMap('big', data(size, v))),
    }),
    'patch strategic',
    'patch merge',
  );

const longList = (n, key, item) =>
  shape(
    n,
    (size, v) => {
      const [before, after] = ['old', v].map((each) => ({ [key]: times(size, (i) => item(i, each)) }));
      return {
        ...overlay({ patches: [{ path: 'patch.yaml' }] }, [], deployment('app', before)),
        'patch.yaml': yaml(withContainers('app', [{ name: 'main', ...after }])),
      };
    },
    'patch strategic',
    'patch merge',
  );

const jsonPatch = (n, operation) =>
  shape(
    n,
    (size, v) => ({
      ...overlay(
        { patches: [{ path: 'patch.yaml', target: { name: 'app' } }] },
        [],
        deployment('app', { args: [], resources: { limits: {} } }),
      ),
      'patch.yaml': yaml(times(size, (i) => operation('/spec/template/spec/containers/0', i, v))),
    }),
    'patch json',
  );

/** One entry of a kustomization's field for each of n Deployments. */
const entries = (n, field, entry, container) =>
  shape(
    n,
    (size, v) => overlay({ [field]: times(size, (i) => entry(`d${i}`, v, i)) }, fleet(size, container)),
    'edit',
    'edit fix',
  );

export const SHAPES = {
  'ConfigMap keys': bigConfigMap(3000, (n, v) => keyed(n, (i) => [`key-${i}`, `${v}-${i}`])),
  'Lines of one value': bigConfigMap(10_000, (n, v) => ({
    text: times(n, (i) => `line ${i} ${i % 10 ? '' : v}.\n`).join(''),
  })),
  'Words of one line': bigConfigMap(50_000, (n, v) => ({ text: times(n, (i) => v + i).join(' ') })),
  'Items of env': longList(2000, 'env', (i, v) => ({ name: `V${i}`, value: v })),
  'Items of ports': longList(2000, 'ports', (i, v) => ({ containerPort: i + 1, name: v + i })),
  'Items of args': longList(3000, 'args', (i, v) => `--flag-${i}=${i % 10 ? '' : v}`),
  Containers: shape(
    1000,
    (n, v) => {
      const containers = (tag) => times(n, (i) => ({ name: `c${i}`, image: `image${i}:${tag}` }));
      return {
        ...overlay({ patches: [{ path: 'patch.yaml' }] }, [], deployment('app', {}, containers('old'))),
        'patch.yaml': yaml(withContainers('app', containers(v))),
      };
    },
    'patch strategic',
  ),
  Resources: shape(500, (n, v) => overlay({ namespace: 'shop', commonAnnotations: { v } }, fleet(n))),
  'Renamed resources': shape(500, (n, v) => overlay({ namePrefix: `${v}-` }, fleet(n))),
  Files: shape(
    500,
    (n, v) => ({
      ...overlay({ resources: ['objects.yaml', ...times(n, (i) => `${i}.yaml`)] }),
      ...keyed(n, (i) => [`${i}.yaml`, yaml(configMap(`c${i}`, { v }))]),
    }),
    'edit',
  ),
  Bases: shape(200, (n, v) => ({
    ...overlay({ resources: ['objects.yaml', ...times(n, (i) => `base${i}`)] }),
    ...keyed(n, (i) => [`base${i}/kustomization.yaml`, 'resources: [map.yaml]\n']),
    ...keyed(n, (i) => [`base${i}/map.yaml`, yaml(configMap(`c${i}`, { v }))]),
  })),
  Patches: entries(400, 'patchesStrategicMerge', (name, v) =>
    yaml(withContainers(name, [{ name: 'main', args: [v] }])),
  ),
  'JSON patches': entries(400, 'patchesJson6902', (name, v) => ({
    target: { kind: 'Deployment', name },
    patch: yaml([{ op: 'add', path: '/spec/replicas', value: v.charCodeAt(0) }]),
  })),
  'Patches of one object': shape(300, (n, v) =>
    overlay({
      patches: times(n, (i) => ({
        target: { name: 'app' },
        patch: yaml([{ op: 'add', path: '/spec/replicas', value: i + v.charCodeAt(0) }]),
      })),
    }),
  ),
  Components: shape(200, (n, v) => ({
    ...overlay({ components: times(n, (i) => `part${i}`) }),
    ...keyed(n, (i) => [`part${i}/kustomization.yaml`, yaml({ kind: 'Component', resources: ['map.yaml'] })]),
    ...keyed(n, (i) => [`part${i}/map.yaml`, yaml(configMap(`c${i}`, { v }))]),
  })),
  'Operations on one list': jsonPatch(2000, (at, i, v) => ({
    op: 'add',
    path: `${at}/args/-`,
    value: v + i,
  })),
  'Operations on one map': jsonPatch(2000, (at, i, v) => ({
    op: 'add',
    path: `${at}/resources/limits/example.com~1${v}${i}`,
    value: 1,
  })),
  Images: entries(500, 'images', (name, v) => ({ name, newTag: v })),
  Replicas: entries(500, 'replicas', (name, v) => ({ name, count: v.charCodeAt(0) })),
  Labels: shape(2000, (n, v) => overlay({ commonLabels: keyed(n, (i) => [`l${i}`, v]) }), 'edit', 'edit fix'),
  Replacements: entries(400, 'replacements', (name, v) => ({
    source: { kind: 'Deployment', name },
    targets: [{ select: { name }, fieldPaths: [`metadata.labels.${v}`], options: { create: true } }],
  })),
  Vars: entries(
    300,
    'vars',
    (name, v, i) => ({ name: `V${i}`, objref: { apiVersion: 'apps/v1', kind: 'Deployment', name } }),
    (i) => ({ args: [`$(V${i})`] }),
  ),
  Generators: entries(
    400,
    'configMapGenerator',
    (name, v) => ({ name, literals: [`v=${v}`] }),
    (i) => ({ envFrom: [{ configMapRef: { name: `d${i}` } }] }),
  ),
  'Literals of one generator': shape(
    3000,
    (n, v) => overlay({ configMapGenerator: [{ name: 'big', literals: times(n, (i) => `K${i}=${v}`) }] }),
    'edit',
  ),
  Warnings: entries(400, 'patches', (name, v) => ({
    target: { kind: 'Deployment', name: `${name}-gone` },
    patch: yaml([{ op: 'add', path: '/spec/x', value: v }]),
  })),
  'Errors of check': shape(500, (n, v) =>
    overlay(
      {},
      fleet(n, () => ({ imagePulPolicy: v, envFrom: [{ secretRef: {} }] })),
    ),
  ),
};
