// The entries of a kustomization. `known` holds the objects that they can name.
import { labels, NAMES, NAMESPACES, randomObject } from './objects.mjs';
import { asDottedPath, asFieldSpec, asPointer, placesIn } from './paths.mjs';
import { awkwardValue, stringScalar } from './scalars.mjs';
import { inline } from './spell.mjs';

const LITERALS = ['k=v', 'n=1', `"q='x'"`, 'e=', 'h=<a>&', 'y=yes', 't=2024-1-2', 'u=null', '"m=a\\n b\\n"'];
const LINES = ['A=1\n', ' B="x" \r\n', '# c\n', 'C\n', 'é ', '\n', 'y'.repeat(60), 'D=a=b\n', 'A2=$(V0)\n'];
const SELECTORS = [
  'app',
  '"!tier"',
  'app!=web',
  '"tier in (a, web)"',
  '"app notin (1),tier"',
  'app>0',
  'app==1',
];
const NEW_PATHS = [
  ...['metadata.labels.app', 'metadata.annotations.[x.io/y]', 'metadata.labels.x\\.io/y', 'metadata.name'],
  ...['made.0.x', 'made2.[name=a].v', 'made4.[=a]', 'metadata.namespace'],
];
const EMBEDDED_PATHS = ['data.json.k', 'data.yaml.k', 'data.yaml.l.0', 'data.json.l.1', 'data.yaml.new.k'];

export class Settings {
  /** `file` writes a file beside the kustomization, and gives its name. */
  constructor(random, known, file) {
    Object.assign(this, { random, known, file });
  }

  pairs() {
    return labels(this.random, () => stringScalar(this.random));
  }

  label() {
    const { chance, maybe } = this.random;
    return {
      pairs: this.pairs(),
      includeSelectors: chance(0.4),
      includeTemplates: chance(0.4),
      fields: maybe(0.2, () => this.fieldSpecs({ isScalar: false })),
    };
  }

  generatorOptions() {
    const { maybe, pick } = this.random;
    return {
      labels: maybe(0.4, () => this.pairs()),
      annotations: maybe(0.3, () => this.pairs()),
      disableNameSuffixHash: maybe(0.5, () => pick([true, false, 'yes'])),
      immutable: maybe(0.3, () => pick([true, false])),
    };
  }

  generator(kind) {
    const { maybe, pick, several, subset } = this.random;
    const name = pick(NAMES);
    const old = this.known.find((each) => each.kind === kind && each.name === name);
    const namespace = old ? old.namespace : maybe(0.2, () => pick(NAMESPACES));
    if (!old) this.known.push({ apiVersion: 'v1', kind, name, namespace, document: { metadata: { name } } });
    const text = () => several(0, 4, () => pick(LINES));
    const envFile = () => this.file([...new Set(text())].filter((line) => /^[ A-D#]/.test(line)).join(''));
    const content = () => pick([text().join(''), text().join(''), new Uint8Array(60).fill(0xff)]);
    return {
      name,
      namespace,
      type: maybe(kind === 'Secret' ? 0.3 : 0, () => pick(['Opaque', 'kubernetes.io/tls'])),
      behavior: old ? pick(['merge', 'merge', 'replace']) : maybe(0.1, () => pick(['create', 'other'])),
      literals: subset(LITERALS, 0.3),
      files: maybe(0.3, () => [`${pick(['f=', 'f=', ''])}${this.file(content())}`]),
      envs: maybe(0.2, () => [envFile()]),
      options: maybe(0.3, () => this.generatorOptions()),
    };
  }

  target({ apiVersion, kind, name, namespace }) {
    const { maybe, pick } = this.random;
    return {
      group: maybe(0.1, () => pick(['apps', '.*', apiVersion.split('/')[0]])),
      version: maybe(0.1, () => pick(['v1', 'v.'])),
      kind,
      name: maybe(0.8, () => pick([name, name, name, `.*${name}`, 'a|b', '"[a-c]"', `p-${name}`])),
      namespace: maybe(0.15, () => namespace ?? pick(NAMESPACES)),
      labelSelector: maybe(0.1, () => pick(SELECTORS)),
      annotationSelector: maybe(0.05, () => pick(SELECTORS)),
    };
  }

  mergePatch() {
    return randomObject(this.random, this.random.pick(this.known), true);
  }

  patch() {
    const { maybe, chance, pick } = this.random;
    const object = pick(this.known);
    const isJson = chance(0.35);
    const target = isJson || chance(0.5) ? this.target(object) : undefined;
    const renames = !isJson && target?.name === object.name && chance(0.3);
    const document = isJson
      ? this.operations(object)
      : randomObject(this.random, renames ? { ...object, name: pick(['r1', 'r2']) } : object, true);
    const further = !target && chance(0.2) ? [this.mergePatch()] : [];
    return {
      ...(chance(0.5) ? { path: this.file([document, ...further]) } : { patch: inline(document) }),
      target,
      options: renames ? { allowNameChange: true } : maybe(0.05, () => ({ allowKindChange: true })),
    };
  }

  json6902() {
    const object = this.random.pick(this.known);
    return {
      target: { ...this.target(object), name: object.name },
      path: this.file([this.operations(object)]),
    };
  }

  operations(object) {
    const { random } = this;
    const { pick } = random;
    const pointer = () =>
      asPointer(
        this.#place(object, ({ steps }) => steps.length > 2 || !/^(kind|apiV|meta)/.test(steps[0].key)),
      );
    const value = () => awkwardValue(random, pick([0, 0, 2]));
    const operation = () =>
      pick([
        { op: 'add', path: '/extra', value: awkwardValue(random) },
        {
          op: pick(['add', 'replace']),
          path: pick(['/metadata/labels', '/metadata/annotations']),
          value: labels(random),
        },
        { op: 'copy', from: pick(['/metadata/labels', '/spec']), path: '/copied' },
        { op: pick(['add', 'replace']), path: pointer(), value: value() },
        { op: 'add', path: pointer().replace(/\/\d+$/, pick(['/-', '/-1'])), value: value() },
        { op: 'remove', path: pointer() },
        { op: pick(['move', 'copy']), from: pointer(), path: pick(['/moved', pointer()]) },
        pick([
          { op: 'replace', path: '/metadata/name', value: pick(['r1', 'r2']) },
          { op: 'add', path: '/metadata/namespace', value: pick(NAMESPACES) },
          { op: 'test', path: '/absent' },
          { op: 'add', path: '/metadata/annotations/x.io~1y', value: value() },
        ]),
      ]);
    return random.several(1, 2, operation);
  }

  replicas() {
    const workload = this.known.find(({ kind }) => kind === 'Deployment' || kind === 'StatefulSet');
    return workload && { name: workload.name, count: this.random.between(0, 3) };
  }

  image() {
    const { pick, maybe } = this.random;
    return {
      name: pick(['app', 'app', 'app:1', 'reg.io/app', 'reg.io:5000/db', 'db', '.*app', 'app|db']),
      newName: maybe(0.4, () => pick(['db', 'reg.io/app', 'other:9'])),
      newTag: maybe(0.5, () => pick(['v2', '"3"'])),
      digest: maybe(0.2, () => 'sha256:def'),
      tagSuffix: maybe(0.2, () => '-x'),
    };
  }

  replacement() {
    const { random } = this;
    const { pick, maybe, chance, several } = random;
    const source = pick(this.known);
    const target = chance(0.2) ? source : pick(this.known);
    const isScalar = chance(0.85);
    const existing = (object, wildcards) =>
      asDottedPath(
        random,
        this.#place(
          object,
          (place) =>
            (place.isScalar || !isScalar) && !/^(kind|apiV|metadata$)/.test(asFieldSpec(place.steps)),
        ),
        { wildcards },
      );
    const path = () =>
      pick([
        existing(target, true),
        existing(target, true),
        pick(NEW_PATHS),
        ...(target.kind === 'ConfigMap' ? [pick(EMBEDDED_PATHS)] : []),
      ]);
    const delimited = () => ({ delimiter: pick(['"-"', '":"', '.']), index: pick([0, 0, 0, 1, -1, 5]) });
    const { kind, name, namespace } = source;
    const fieldPath = maybe(0.8, () => existing(source, false));
    return {
      ...(chance(0.15)
        ? { sourceValue: stringScalar(random) }
        : {
            source: {
              kind,
              name,
              namespace,
              fieldPath,
              options: maybe(0.1, () => ({ ...delimited(), index: 0 })),
            },
          }),
      targets: several(1, 2, () => ({
        select: this.target(target),
        reject: maybe(0.2, () => [
          pick([{ name: pick(NAMES) }, { labelSelector: 'tier' }, { namespace: 'default' }]),
        ]),
        fieldPaths: several(1, 2, path),
        options: { create: chance(0.92), ...maybe(0.2, delimited) },
      })),
    };
  }

  variable(name) {
    const { maybe, pick } = this.random;
    const object = pick(this.known);
    const { apiVersion, kind, namespace } = object;
    const path = () =>
      asDottedPath(
        this.random,
        this.#place(object, ({ isScalar }) => isScalar),
        { wildcards: false },
      );
    return {
      name,
      objref: { apiVersion, kind, name: object.name, namespace },
      fieldref: maybe(0.6, () => ({ fieldPath: path().replace(/\.(\d)/g, pick(['.$1', '[$1]'])) })),
    };
  }

  fieldSpecs({ isScalar }) {
    const { maybe, pick, chance } = this.random;
    const object = pick(this.known);
    const fits = (place) =>
      place.isScalar === isScalar &&
      (isScalar || /[lL]abels|selector|data|free/.test(place.steps.at(-1).key)) &&
      !/^(kind|apiVersion|metadata)$/.test(asFieldSpec(place.steps));
    const path = chance(0.75)
      ? asFieldSpec(this.#place(object, fits))
      : pick(['spec/ref', 'spec/new/k', 'spec/l[]/k']);
    return [
      {
        kind: object.kind,
        version: maybe(0.2, () => 'v1'),
        path,
        create: path !== 'metadata/name' && chance(0.5),
      },
    ];
  }

  configuration() {
    const { maybe, pick, subset } = this.random;
    const tables = (names, isScalar) =>
      Object.fromEntries(subset(names, 0.25).map((name) => [name, this.fieldSpecs({ isScalar })]));
    return {
      nameReference: maybe(0.6, () => [
        {
          kind: pick(this.known).kind,
          fieldSpecs: pick([this.fieldSpecs({ isScalar: true }), [{ kind: 'Widget', path: 'spec/ref' }]]),
        },
      ]),
      ...tables(['commonLabels', 'templateLabels', 'commonAnnotations'], false),
      ...tables(['namePrefix', 'nameSuffix', 'namespace', 'varReference', 'images', 'replicas'], true),
    };
  }

  #place({ document }, fits) {
    const places = placesIn(document).filter(fits);
    return places.length > 0 ? this.random.pick(places).steps : [{ key: 'absent' }];
  }
}
