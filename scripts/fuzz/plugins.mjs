// Configurations of the `builtin` plugins.
import { LABELS, NAMESPACES } from './objects.mjs';
import { inline } from './spell.mjs';

export function generatorPlugin(settings) {
  const kind = settings.random.pick(['ConfigMap', 'Secret']);
  const { name, namespace, ...rest } = settings.generator(kind);
  return { apiVersion: 'builtin', kind: `${kind}Generator`, metadata: { name, namespace }, ...rest };
}

export function transformerPlugin(settings, name) {
  const { pick, chance, maybe } = settings.random;
  const fieldSpecs = (path, isScalar) =>
    chance(0.6) ? [{ path, create: chance(0.7) }] : settings.fieldSpecs({ isScalar });
  const kinds = {
    Label: () => ({
      labels: { ...settings.pairs(), [pick(LABELS)]: pick(['1.10', 'yes', 'x', 'true']) },
      fieldSpecs: fieldSpecs('metadata/labels', false),
    }),
    Annotations: () => ({
      annotations: settings.pairs(),
      fieldSpecs: fieldSpecs('metadata/annotations', false),
    }),
    PrefixSuffix: () => ({
      prefix: 'q-',
      suffix: pick(['-t', 1, '""']),
      fieldSpecs: fieldSpecs('metadata/name', true),
    }),
    Prefix: () => ({ prefix: 'q-', fieldSpecs: fieldSpecs('metadata/name', true) }),
    Suffix: () => ({ suffix: '-t', fieldSpecs: fieldSpecs('metadata/name', true) }),
    Namespace: () => ({
      unsetOnly: chance(0.5),
      setRoleBindingSubjects: pick(['none', 'allServiceAccounts', 'defaultOnly']),
      fieldSpecs: maybe(0.5, () => fieldSpecs(pick(['metadata/namespace', 'subjects/namespace']), true)),
    }),
    ImageTag: () => ({
      imageTag: settings.image(),
      fieldSpecs: maybe(0.4, () => fieldSpecs('spec/k', true)),
    }),
    ValueAdd: () => ({
      value: maybe(0.7, () => 'v'),
      targets: [
        {
          selector: maybe(0.5, () => settings.target(pick(settings.known))),
          fieldPath: pick(['metadata/namespace', 'made3/path']),
          filePathPosition: pick([0, 1, 2]),
        },
      ],
    }),
    Hash: () => ({}),
    Patch: () => settings.patch(),
    PatchJson6902: () => settings.json6902(),
    PatchStrategicMerge: () =>
      chance(0.5)
        ? { paths: [settings.file([settings.mergePatch()])] }
        : { patches: inline(settings.mergePatch()) },
    ReplicaCount: () => ({ replica: settings.replicas(), fieldSpecs: fieldSpecs('spec/replicas', true) }),
    Replacement: () => ({ replacements: [settings.replacement()] }),
  };
  const kind = pick(Object.keys(kinds));
  const metadata = { name, namespace: pick(NAMESPACES) };
  return { apiVersion: 'builtin', kind: `${kind}Transformer`, metadata, ...kinds[kind]() };
}
