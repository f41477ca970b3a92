import { LABELS, labels, NAMES, NAMESPACES, randomIdentity, randomObject } from './objects.mjs';
import { createRandom } from './random.mjs';
import { awkwardValue, stringScalar } from './scalars.mjs';
import { inline } from './spell.mjs';

export const TOP = 'layer0';

/** A tree of overlays, bases and components whose top is the folder `TOP`. */
export function randomTree(seed) {
  const generator = new TreeGenerator(createRandom(seed));
  generator.layer(0, undefined);
  return generator.files;
}

class TreeGenerator {
  files = {};
  #bases = [];
  #layers = 0;
  #vars = 0;

  constructor(random) {
    this.random = random;
  }

  /** Writes a kustomization, or a component of `inherited`. Gives the identities that its patches can name. */
  layer(depth, inherited) {
    const { random } = this;
    const { maybe, several, chance, pick } = random;
    const folder = `layer${this.#layers++}`;
    let written = 0;
    const file = (content) => {
      const name = `file${written++}.yaml`;
      this.files[`${folder}/${name}`] = content;
      return name;
    };
    const known = inherited ?? [];
    const resources = several(0, depth < 2 && !inherited ? 2 : 0, () => this.#base(depth, known));
    resources.push(file(this.#objects(known, resources.length > 0 || inherited ? 1 : 5)));
    const generators = {
      configMapGenerator: this.#generators('ConfigMap', known, file),
      secretGenerator: this.#generators('Secret', known, file),
    };
    const components = maybe(depth < 2 ? 0.2 : 0, () => [`../${this.layer(depth + 1, known).folder}`]);
    const sometimes = (probability, make) =>
      known.length > 0 ? maybe(probability, () => several(1, 2, make)) : undefined;
    const isBase = depth > 0 && !inherited;
    const kustomization = {
      kind: inherited ? 'Component' : undefined,
      resources,
      components,
      ...generators,
      generatorOptions: maybe(0.15, () => this.#generatorOptions()),
      namespace: maybe(0.25, () => pick(NAMESPACES)),
      namePrefix: maybe(isBase ? 0.6 : 0.3, () => pick([`${folder}-`, `${folder}-`, 'p-'])),
      nameSuffix: maybe(0.2, () => pick(['-s', `-${folder}`])),
      commonLabels: maybe(0.25, () => this.#pairs()),
      commonAnnotations: maybe(0.2, () => this.#pairs()),
      labels: sometimes(0.2, () => ({
        pairs: this.#pairs(),
        includeSelectors: chance(0.4),
        includeTemplates: chance(0.4),
      })),
      patchesStrategicMerge: sometimes(0.15, () => file([randomObject(random, pick(known), true)])),
      patches: sometimes(0.5, () => this.#patch(pick(known), file)),
      patchesJson6902: sometimes(0.1, () => ({
        target: { ...this.#target(pick(known)), name: pick(NAMES) },
        path: file([this.#operations()]),
      })),
      replicas: sometimes(0.3, () => this.#replicas(known)),
      images: sometimes(0.3, () => this.#image()),
      replacements: sometimes(0.2, () => this.#replacement(known)),
      vars: sometimes(depth === 0 ? 0.15 : 0.02, () => this.#variable(pick(known))),
      configurations: maybe(0.1, () => [file([this.#configuration()])]),
      transformers: maybe(0.1, () => [file([this.#plugin()])]),
      buildMetadata: maybe(0.08, () =>
        random.subset(['originAnnotations', 'transformerAnnotations', 'managedByLabel']),
      ),
      sortOptions: maybe(0.15, () => ({ order: pick(['fifo', 'legacy']) })),
    };
    this.files[`${folder}/kustomization.yaml`] = [kustomization];
    return { folder, known };
  }

  #base(depth, known) {
    const isDiamond = this.#bases.length > 0 && this.random.chance(0.25);
    const base = isDiamond ? this.random.pick(this.#bases) : this.layer(depth + 1, undefined);
    this.#bases.push(base);
    known.push(...base.known);
    return `../${base.folder}`;
  }

  #objects(known, most) {
    const { random } = this;
    const objects = random.several(0, most, () => {
      const identity = randomIdentity(random);
      if (known.some(({ kind, name }) => kind === identity.kind && name === identity.name)) return undefined;
      known.push(identity);
      return randomObject(random, identity);
    });
    const items = objects.filter(Boolean);
    return random.chance(0.06)
      ? [{ apiVersion: 'v1', kind: random.pick(['List', 'WidgetList']), items }]
      : items;
  }

  #pairs() {
    return labels(this.random, () => stringScalar(this.random));
  }

  #generatorOptions() {
    const { maybe, chance } = this.random;
    return {
      labels: maybe(0.4, () => this.#pairs()),
      annotations: maybe(0.3, () => this.#pairs()),
      disableNameSuffixHash: chance(0.3),
      immutable: chance(0.2),
    };
  }

  #generators(kind, known, file) {
    const { maybe, pick, several } = this.random;
    return maybe(0.3, () => {
      const name = pick(NAMES);
      const old = known.find((each) => each.kind === kind && each.name === name);
      const namespace = old ? old.namespace : maybe(0.2, () => pick(NAMESPACES));
      if (!old) known.push({ apiVersion: 'v1', kind, name, namespace });
      const text = () =>
        several(0, 4, () =>
          pick(['A=1\n', ' B="x" \r\n', '# c\n', 'C\n', 'é ', '\n', 'y'.repeat(60), 'D=a=b\n']),
        );
      return [
        {
          name,
          namespace,
          behavior: old && pick(['merge', 'merge', 'replace']),
          literals: this.random.subset(['k=v', 'n=1', `"q='x'"`, 'e=', 'h=<a>&']),
          files: maybe(0.3, () => [`f=${file(text().join(''))}`]),
          envs: maybe(0.2, () => [
            file([...new Set(text())].filter((line) => /^[ A-D#]/.test(line)).join('')),
          ]),
          options: maybe(0.2, () => this.#generatorOptions()),
        },
      ];
    });
  }

  #target({ kind, name, namespace }) {
    const { maybe, pick } = this.random;
    return {
      kind,
      name: maybe(0.6, () => pick([name, name, `.*${name}`, 'a|b', '"[a-c]"', `p-${name}`])),
      namespace: maybe(0.15, () => namespace ?? pick(NAMESPACES)),
      labelSelector: maybe(0.1, () => pick(['app', '"!tier"', 'app!=web', '"tier in (a, web)"'])),
    };
  }

  #patch(identity, file) {
    const { random } = this;
    const { maybe, chance, pick } = random;
    const isJson = chance(0.3);
    const target = isJson || chance(0.5) ? this.#target(identity) : undefined;
    const renames = !isJson && target?.name === identity.name && chance(0.3);
    const document = isJson
      ? this.#operations()
      : randomObject(random, renames ? { ...identity, name: pick(['r1', 'r2']) } : identity, true);
    return {
      ...(chance(0.5) ? { path: file([document]) } : { patch: inline(document) }),
      target,
      options: renames ? { allowNameChange: true } : maybe(0.05, () => ({ allowKindChange: true })),
    };
  }

  #operations() {
    const { random } = this;
    const operation = () =>
      random.pick([
        { op: 'add', path: '/extra', value: awkwardValue(random) },
        { op: 'replace', path: '/metadata/labels', value: labels(random) },
        { op: 'add', path: '/metadata/annotations', value: labels(random) },
        { op: 'copy', from: '/metadata/labels', path: '/copied' },
        { op: 'copy', from: '/spec', path: '/copied' },
        { op: 'add', path: '/list', value: [1, 'on'] },
        random.chance(0.4)
          ? { op: 'replace', path: '/metadata/name', value: random.pick(['r1', 'r2']) }
          : { op: 'test', path: '/absent' },
        random.chance(0.3)
          ? { op: 'add', path: '/metadata/annotations/x.io~1y', value: awkwardValue(random, 0) }
          : { op: 'add', path: '/z', value: 1e6 },
      ]);
    return random.several(1, 2, operation);
  }

  #replicas(known) {
    const workload = known.find(({ kind }) => kind === 'Deployment' || kind === 'StatefulSet');
    return workload && { name: workload.name, count: this.random.between(0, 3) };
  }

  #image() {
    const { pick, maybe } = this.random;
    return {
      name: pick(['app', 'app', 'app:1', 'reg.io/app', 'reg.io:5000/db', 'db', '.*app', 'app|db']),
      newName: maybe(0.4, () => pick(['db', 'reg.io/app', 'other:9'])),
      newTag: maybe(0.5, () => pick(['v2', '"3"'])),
      digest: maybe(0.2, () => 'sha256:def'),
      tagSuffix: maybe(0.2, () => '-x'),
    };
  }

  #replacement(known) {
    const { pick, maybe, chance, several } = this.random;
    const { kind, name } = pick(known);
    const target = pick(known);
    const paths = [
      ...[
        'metadata.labels.app',
        'metadata.annotations.[x.io/y]',
        'metadata.labels.x\\.io/y',
        'made.0.x',
        'made2.[name=a].v',
        'metadata.name',
      ],
      ...(target.kind === 'ConfigMap'
        ? ['data.k', 'data.json.k', 'data.yaml.k', 'data.yaml.l.0', 'data.json.l.1']
        : []),
      ...(target.kind === 'Deployment'
        ? [
            'spec.template.spec.containers.*.image',
            'spec.template.spec.containers.[name=a].env.[name=b].value',
            'spec.replicas',
            'spec.template.metadata.labels.app',
          ]
        : []),
    ];
    const delimited = () => ({ delimiter: pick(['"-"', '":"']), index: pick([0, 0, 1, -1]) });
    return {
      ...(chance(0.2)
        ? { sourceValue: stringScalar(this.random) }
        : {
            source: {
              kind,
              name,
              fieldPath: maybe(0.5, () =>
                pick([
                  'kind',
                  'metadata.name',
                  kind === 'ConfigMap' ? 'data.k' : 'apiVersion',
                  kind === 'Widget' ? 'spec.k' : 'kind',
                ]),
              ),
            },
          }),
      targets: several(1, 2, () => ({
        select: this.#target(target),
        reject: maybe(0.2, () => [
          pick([{ name: pick(NAMES) }, { labelSelector: 'tier' }, { namespace: 'default' }]),
        ]),
        fieldPaths: several(1, 2, () => pick(paths)),
        options: { create: chance(0.95), ...maybe(0.25, delimited) },
      })),
    };
  }

  #variable({ apiVersion, kind, name, namespace }) {
    const { maybe } = this.random;
    return {
      name: `V${this.#vars++}`,
      objref: { apiVersion, kind, name, namespace },
      fieldref: maybe(kind === 'ConfigMap' ? 0.7 : 0, () => ({ fieldPath: 'data.k' })),
    };
  }

  #configuration() {
    const { maybe, pick } = this.random;
    const spec = (path, create) => [{ kind: pick(['Widget', 'Widget', 'Pod']), path, create }];
    return {
      nameReference: maybe(0.5, () => [
        { kind: pick(['ConfigMap', 'Secret', 'Widget']), fieldSpecs: spec('spec/ref') },
      ]),
      commonLabels: maybe(0.4, () => spec(pick(['spec/selector', 'metadata/labels']), true)),
      namePrefix: maybe(0.3, () => spec(pick(['spec/ref', 'spec/k', 'metadata/name']))),
      namespace: maybe(0.3, () => spec('spec/k', this.random.chance(0.5))),
      varReference: maybe(0.3, () => spec('spec/k')),
      images: maybe(0.2, () => spec('spec/k')),
    };
  }

  #plugin() {
    const { pick, chance } = this.random;
    const fieldSpecs = (path) => [{ path, create: chance(0.7) }];
    const settings = pick([
      {
        kind: 'LabelTransformer',
        labels: { [pick(LABELS)]: pick(['1.10', 'yes', 'x', 'true']) },
        fieldSpecs: fieldSpecs('metadata/labels'),
      },
      {
        kind: 'AnnotationsTransformer',
        annotations: this.#pairs(),
        fieldSpecs: fieldSpecs('metadata/annotations'),
      },
      {
        kind: 'PrefixSuffixTransformer',
        prefix: 'q-',
        suffix: pick(['-t', 1, '""']),
        fieldSpecs: fieldSpecs('metadata/name'),
      },
      {
        kind: 'NamespaceTransformer',
        unsetOnly: chance(0.5),
        setRoleBindingSubjects: pick(['none', 'allServiceAccounts', 'defaultOnly']),
      },
      { kind: 'ImageTagTransformer', imageTag: this.#image() },
      {
        kind: 'ValueAddTransformer',
        targets: [
          { fieldPath: pick(['metadata/namespace', 'made3/path']), filePathPosition: pick([0, 1, 2]) },
        ],
      },
      { kind: 'HashTransformer' },
    ]);
    return { apiVersion: 'builtin', metadata: { name: 'plugin', namespace: pick(NAMESPACES) }, ...settings };
  }
}
