import { withAnchors } from './anchors.mjs';
import { NAMESPACES, randomIdentity, randomObject, tableObjects } from './objects.mjs';
import { generatorPlugin, transformerPlugin } from './plugins.mjs';
import { createRandom } from './random.mjs';
import { Settings } from './settings.mjs';
import { inline } from './spell.mjs';

export const TOP = 'layer0';

const KINDS = ['Service', 'ConfigMap', 'Namespace', 'Deployment', 'Widget', 'Role'];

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

  /** Writes a kustomization, or a component of `inherited`. Gives the objects that its patches can name. */
  layer(depth, inherited) {
    const { random } = this;
    const { maybe, several, chance, pick, subset } = random;
    const folder = `layer${this.#layers++}`;
    let written = 0;
    const file = (content, name = `file${written++}.yaml`) => {
      const hasAnchors = Array.isArray(content) && chance(0.2);
      this.files[`${folder}/${name}`] = hasAnchors
        ? content.map((each) => withAnchors(random, each))
        : content;
      return name;
    };
    const fileOrInline = (document) => (chance(0.7) ? file([document]) : inline(document));
    const known = inherited ?? [];
    const settings = new Settings(random, known, file);
    const sometimes = (probability, make) =>
      known.length > 0 ? maybe(probability, () => several(1, 2, make)) : undefined;
    const bases = several(0, inherited ? 0 : [2, 1, 1, 0][depth], () => this.#base(depth, known));
    const objects = file(this.#objects(known, bases.length > 0 || inherited ? 1 : 4));
    const isBase = depth > 0 && !inherited;
    const kustomization = {
      kind: inherited ? 'Component' : undefined,
      ...(chance(0.1) ? { bases, resources: [objects] } : { resources: [...bases, objects] }),
      configMapGenerator: maybe(0.3, () => [settings.generator('ConfigMap')]),
      secretGenerator: maybe(0.2, () => [settings.generator('Secret')]),
      generators: maybe(0.08, () => [fileOrInline(generatorPlugin(settings))]),
      components: sometimes(depth < 2 ? 0.15 : 0, () => `../${this.layer(depth + 1, known).folder}`),
      generatorOptions: maybe(0.15, () => settings.generatorOptions()),
      namespace: maybe(0.25, () => pick(NAMESPACES)),
      namePrefix: maybe(isBase ? 0.85 : 0.3, () => pick([`${folder}-`, `${folder}-`, 'p-'])),
      nameSuffix: maybe(0.2, () => pick(['-s', `-${folder}`])),
      commonLabels: maybe(0.25, () => settings.pairs()),
      commonAnnotations: maybe(0.2, () => settings.pairs()),
      labels: sometimes(0.2, () => settings.label()),
      patchesStrategicMerge: sometimes(0.1, () => fileOrInline(settings.mergePatch())),
      patches: sometimes(0.4, () => settings.patch()),
      patchesJson6902: sometimes(0.1, () => settings.json6902()),
      replicas: sometimes(0.3, () => settings.replicas()),
      images: sometimes(0.3, () => settings.image()),
      replacements: sometimes(0.25, () =>
        chance(0.8) ? settings.replacement() : { path: file([[settings.replacement()]]) },
      ),
      vars: sometimes(depth === 0 ? 0.2 : 0.05, () => settings.variable(`V${this.#vars++}`)),
      configurations: sometimes(0.1, () => file([settings.configuration()])),
      transformers: sometimes(0.2, (i) => fileOrInline(transformerPlugin(settings, `plugin${i}`))),
      buildMetadata: maybe(0.15, () =>
        subset(['originAnnotations', 'transformerAnnotations', 'managedByLabel']),
      ),
      sortOptions: maybe(0.2, () =>
        pick([
          { order: 'fifo' },
          { order: 'legacy' },
          {
            order: 'legacy',
            legacySortOptions: { orderFirst: subset(KINDS), orderLast: subset(KINDS, 0.3) },
          },
        ]),
      ),
    };
    file([kustomization], 'kustomization.yaml');
    return { folder, known };
  }

  #base(depth, known) {
    const isDiamond = this.#bases.length > 0 && this.random.chance(0.2);
    const base = isDiamond ? this.random.pick(this.#bases) : this.layer(depth + 1, undefined);
    this.#bases.push(base);
    known.push(...base.known);
    if (!isDiamond) return `../${base.folder}`;
    // A base that is reached twice needs other names on one of the ways.
    const folder = `layer${this.#layers++}`;
    const renaming = this.random.pick([
      { namePrefix: `${folder}-` },
      { nameSuffix: `-${folder}` },
      { namespace: folder },
    ]);
    this.files[`${folder}/kustomization.yaml`] = [{ resources: [`../${base.folder}`], ...renaming }];
    return `../${folder}`;
  }

  #objects(known, most) {
    const { random } = this;
    const usual = () => {
      const identity = randomIdentity(random, known);
      return { ...identity, document: randomObject(random, identity) };
    };
    const items = [];
    for (let count = random.between(0, most); count > 0; count--) {
      for (const object of random.chance(0.2) ? tableObjects(random) : [usual()]) {
        const { kind, name, namespace = 'default' } = object;
        if (
          known.some(
            (old) => old.kind === kind && old.name === name && (old.namespace ?? 'default') === namespace,
          )
        )
          continue;
        known.push(object);
        items.push(object.document);
      }
    }
    return random.chance(0.08)
      ? [{ apiVersion: 'v1', kind: random.pick(['List', 'WidgetList']), items }]
      : items;
  }
}
