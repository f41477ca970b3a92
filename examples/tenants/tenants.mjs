// Prints the shop once for each tenant, without writing a file:
//
//   node examples/tenants/tenants.mjs | kubectl apply --server-side -f -
import { fileURLToPath } from 'node:url';
import { build } from 'kbuild';
import { deployment, namespace, resourceQuota } from 'kbuild/kubernetes';

const TENANTS = [
  { name: 'acme', currency: 'USD', version: '2.10', replicas: 3, pods: 10 },
  // Without `replicas`, the base's count stands.
  { name: 'globex', currency: 'NOK', version: '2.9', pods: 4 },
];

/** @returns {import('kbuild').Kustomization} */
function overlayFor(/** @type {(typeof TENANTS)[number]} */ { name, currency, version, replicas, pods }) {
  return {
    namespace: name,
    resources: ['base', namespace(name), resourceQuota('shop', { spec: { hard: { pods } } })],
    labels: [{ pairs: { tenant: name }, includeTemplates: true }],
    images: [{ name: 'registry.example.com/shop', newTag: version }],
    configMapGenerator: [{ name: 'shop-settings', behavior: 'merge', literals: [`CURRENCY=${currency}`] }],
    patches: [deployment('shop', { spec: { replicas } })],
  };
}

const directory = fileURLToPath(new URL('.', import.meta.url));
const results = await Promise.all(TENANTS.map((tenant) => build(overlayFor(tenant), { directory })));
process.stdout.write(results.map(({ yaml }) => yaml).join('---\n'));
