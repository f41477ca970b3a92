import { basename, isAbsolute } from 'node:path';
import { note, quote, type Diagnostic } from '../../diagnostics/diagnostic.ts';
import { fail, withNote } from '../../diagnostics/error.ts';
import { Tally } from '../../diagnostics/limits.ts';
import type { Folder } from '../../files/folder.ts';
import type { GlobMatch } from '../../files/glob.ts';
import type { IncludeRole } from '../../files/reads.ts';
import { addUnique, refuseCollisions } from '../../kubernetes/duplicates.ts';
import { DEFAULT_TABLES, mergeTables, NO_TABLES, type FieldTables } from '../../kubernetes/field-tables.ts';
import { toResources } from '../../kubernetes/read-resources.ts';
import { createResource, nameField, type Resource } from '../../kubernetes/resource.ts';
import { ResourceSet } from '../../kubernetes/resource-set.ts';
import type { Schema } from '../../kubernetes/schema.ts';
import { readConfiguration } from '../../kustomization/configurations.ts';
import { readCrdTables } from '../../kustomization/crds.ts';
import {
  isComponent,
  KUSTOMIZATION_FILE_NAMES,
  type Kustomization,
} from '../../kustomization/kustomization.ts';
import { warnOfRepeatedKeys } from '../../kustomization/repeated-keys.ts';
import { bindVar, declareVar } from '../../stages/finishing/bind-vars.ts';
import type { PluginRole, Stage, StageContext, Step } from '../../stages/stage.ts';
import type { Node, Scalar } from '../../tree/node.ts';
import { inlineSource, isInlineYaml, readDocuments } from '../../yaml/read.ts';
import { Accumulation, type BuiltBase } from './accumulation.ts';
import { checkDepthOfBases, leadsBack, refuseCycle, refuseRemoteCycle } from './cycles.ts';
import { locateComponent, locateResource, type Destination } from './entries.ts';
import type { BuildOptions } from '../options.ts';
import { planPlugin } from './plugins.ts';
import type { Provenance } from './provenance.ts';
import type { SchemaChoice } from './schema-choice.ts';
import type { Session, Site } from '../session.ts';
import { PIPELINES, type Pipeline } from '../stage-orders.ts';

const MOST_SUGGESTIONS = 50;

/** Where a kustomization stands in one build. */
export interface Placement {
  readonly session: Session;
  readonly schemas: SchemaChoice;
  /** The folders being built around it, outermost first, as far back as the last remote entry. */
  readonly chain: readonly string[];
  /** The folders that remote entries have led to on the way here. */
  readonly remoteChain: readonly string[];
  /** How many kustomizations stand around it. */
  readonly depth: number;
  /** Set if the top kustomization has `buildMetadata`. */
  readonly provenance: Provenance | undefined;
  /** The namespace of the nearest kustomization around it that sets one. */
  readonly namespace?: Scalar | undefined;
}

/** Builds one kustomization: loads its resources and bases, then runs the stages. */
export class Layer implements StageContext {
  readonly kustomization: Kustomization;
  readonly folder: Folder;
  readonly inputs = new Tally('the patches and files of this kustomization hold');
  private readonly fileName: string;
  private readonly objects: Site['objects'];
  private readonly placement: Placement;
  private readonly pipeline: Pipeline;
  private readonly gathered: Accumulation;

  constructor(
    { kustomization, folder, fileName, objects }: Site,
    placement: Placement,
    gathered: Accumulation,
  ) {
    this.kustomization = kustomization;
    this.folder = folder;
    this.fileName = fileName;
    this.objects = objects;
    const namespace = kustomization.namespace ?? placement.namespace;
    // No entry can lead back to a kustomization in code, so its own folder may be one of its bases.
    const chain = objects ? placement.chain : [...placement.chain, folder.path];
    this.placement = { ...placement, namespace, chain };
    this.pipeline = PIPELINES[placement.session.options.stageOrder ?? 'kustomize'];
    this.gathered = gathered;
  }

  build(): void {
    const { kustomization, folder, gathered } = this;
    gathered.directories.add(folder.path);
    gathered.hasCharts ||=
      kustomization.helmCharts.length + kustomization.helmChartInflationGenerator.length > 0;
    warnOfRepeatedKeys(kustomization.at, (diagnostic) => gathered.warnings.add(diagnostic));
    this.placement.schemas.consider(kustomization, folder);
    const entries = kustomization.resources.flatMap((entry) =>
      folder.expand(entry, (match) => this.isResource(match)),
    );
    this.load([...entries, ...kustomization.bases], gathered);
    this.loadTables();
    this.run(this.pipeline.stages, gathered.resources);
    for (const settings of kustomization.vars) {
      bindVar(gathered.resources, settings);
      declareVar(gathered.vars, settings);
    }
  }

  get tables(): FieldTables {
    return this.gathered.tables;
  }

  get options(): BuildOptions {
    return this.placement.session.options;
  }

  get nearestNamespace(): Scalar | undefined {
    return this.placement.namespace;
  }

  get generatesLast(): boolean {
    return this.pipeline.catchUp.length > 0;
  }

  get wantsSuggestions(): boolean {
    return this.gathered.warnings.size < MOST_SUGGESTIONS;
  }

  schema(): Schema {
    return this.placement.schemas.current;
  }

  schemaForMerge(): Schema {
    this.placement.schemas.record({ merges: 1 });
    return this.schema();
  }

  toResources(documents: readonly Node[]): Resource[] {
    const resources = toResources(documents, this.schema());
    this.placement.schemas.recordKindsOf(resources);
    return resources;
  }

  warn(diagnostic: Diagnostic): void {
    this.gathered.warnings.add(diagnostic);
  }

  hasKustomization({ kind, realPath }: GlobMatch): boolean {
    return kind === 'directory' && this.placement.session.kustomizationFilesIn(realPath).length > 0;
  }

  applyComponent(entry: Scalar): void {
    const { gathered } = this;
    const destination = locateComponent(this.placement.session, this.folder, entry);
    if (destination.kind !== 'directory') {
      fail('wrong-kind', `a component is a folder, but ${quote(entry.text)} is a file`, { at: entry });
    }
    const site = this.enter(entry, destination, 'component');
    gathered.countUse(destination.realPath, entry);
    including(entry, () => {
      new Layer(site, this.placementThrough(entry, destination), gathered).build();
    });
    refuseCollisions(gathered.resources.resources());
    // Kustomize moves the tables into fresh ones here, which lets specific paths hide general ones.
    gathered.tables = mergeTables(NO_TABLES, gathered.tables);
  }

  planPlugins(entries: readonly Scalar[], role: PluginRole): Step[] {
    if (entries.length === 0) return [];
    const configurations = new Accumulation();
    for (const entry of entries.filter(({ text }) => isInlineYaml(text))) {
      this.add(readDocuments(inlineSource(entry), this.inputs), entry, this.fileName, configurations);
    }
    this.load(
      entries.filter(({ text }) => !isInlineYaml(text)),
      configurations,
    );
    this.gathered.addTraces(configurations);
    return configurations.resources.resources().map((configuration) => planPlugin(configuration, role, this));
  }

  catchUp(generated: Resource): Resource {
    if (!this.generatesLast) return generated;
    const alone = new ResourceSet(this.placement.session.observer?.onChange);
    alone.add(generated, nameField(generated));
    for (const stage of this.pipeline.catchUp) {
      this.announce(stage.name);
      for (const step of stage.plan(this)) step.run(alone);
    }
    return alone.resources()[0] ?? generated;
  }

  private run(stages: readonly Stage[], resources: ResourceSet): void {
    const { provenance } = this.placement;
    for (const stage of stages) {
      for (const { run, plugins } of stage.plan(this)) {
        this.announce(stage.name);
        run(resources);
        if (provenance) this.announce('buildMetadata');
        for (const plugin of plugins)
          provenance?.markStep(resources, plugin, this.fileName, this.kustomization.at);
      }
    }
  }

  private announce(stage: string): void {
    this.placement.session.observer?.onStage(stage, this.kustomization.at);
  }

  private isResource(match: GlobMatch): boolean {
    if (match.kind === 'file') return !KUSTOMIZATION_FILE_NAMES.includes(basename(match.path));
    return match.realPath !== this.folder.path && this.hasKustomization(match);
  }

  private load(entries: readonly Scalar[], into: Accumulation): void {
    const { session, schemas } = this.placement;
    const schema = schemas.current;
    const role = into === this.gathered ? 'base' : 'plugins';
    for (const entry of entries) {
      const object = this.objects?.get(entry);
      if (object) {
        this.add([object], entry, this.fileName, into);
        continue;
      }
      const info = locateResource(session, this.folder, entry);
      if (info.kind === 'directory') into.addBase(this.buildBase(entry, info, role), entry);
      else {
        const file = this.folder.locateFile(entry, info);
        this.add(
          withNote(
            () => note('listed here', entry),
            () => session.documentsOf(file, entry),
          ),
          entry,
          entry.text,
          into,
        );
      }
    }
    // A base may have brought an OpenAPI schema, which can change the scope of a kind.
    if (schemas.current !== schema)
      into.resources.updateAll(({ root, trail }) => createResource(root, schemas.current, trail));
  }

  private add(documents: readonly Node[], entry: Scalar, file: string, into: Accumulation): void {
    this.announce('resources');
    for (const resource of withNote(
      () => note('listed here', entry),
      () => this.toResources(documents),
    )) {
      addUnique(into.resources, this.placement.provenance?.markLoaded(resource, file) ?? resource, entry);
    }
  }

  private loadTables(): void {
    const { kustomization, folder, gathered } = this;
    const configured = kustomization.configurations.map((entry) => readConfiguration(folder.readYaml(entry)));
    gathered.addTables(mergeTables(DEFAULT_TABLES, configured.reduce(mergeTables, NO_TABLES)));
    for (const entry of kustomization.crds) gathered.addTables(readCrdTables(folder.readYaml(entry)));
  }

  private buildBase(entry: Scalar, destination: Destination, role: IncludeRole): BuiltBase {
    const site = this.enter(entry, destination, role);
    const placement = this.placementThrough(entry, destination);
    const { session, schemas, chain, provenance } = placement;
    const { decidedBy, use } = schemas;
    const key = [destination.realPath, decidedBy, provenance?.key].join('\n');
    // A chart takes the namespace of its overlay, so a base that has one is built for each namespace.
    const keyWithNamespace = `${key}\n${placement.namespace?.text ?? ''}`;
    const known = session.bases.get(key) ?? session.bases.get(keyWithNamespace);
    if (known && !known.directories.some((each) => leadsBack(chain, each))) {
      schemas.record(known.schemaUse);
      return known;
    }
    const gathered = new Accumulation(session.observer);
    including(entry, () => {
      new Layer(site, placement, gathered).build();
    });
    const base = gathered.toBase(schemas.useSince(use));
    if (schemas.decidedBy === decidedBy) session.bases.set(base.hasCharts ? keyWithNamespace : key, base);
    return base;
  }

  private enter(entry: Scalar, { realPath: directory, address }: Destination, role: IncludeRole): Site {
    const { session, chain, remoteChain, depth } = this.placement;
    const expected = role === 'component' ? 'Component' : 'Kustomization';
    this.folder.reads.includes.set(directory, role);
    if (isAbsolute(entry.text) && !this.objects)
      fail('invalid-field', 'a folder must be listed by a relative path', { at: entry });
    checkDepthOfBases(depth, entry);
    if (address) refuseRemoteCycle(remoteChain, directory, entry, session.workspace);
    else refuseCycle(chain, directory, entry, session.workspace);
    const hasOneFile = session.kustomizationFilesIn(directory).length === 1;
    const site = hasOneFile
      ? including(entry, () => session.site(directory, entry))
      : session.site(directory, entry);
    const actual = isComponent(site.kustomization) ? 'Component' : 'Kustomization';
    if (actual !== expected) {
      fail('wrong-kind', `${quote(entry.text)} is a ${actual}, not a ${expected}`, {
        at: entry,
        hint: `list it under "${actual === 'Component' ? 'components' : 'resources'}"`,
      });
    }
    return site;
  }

  private placementThrough(entry: Scalar, { realPath, address }: Destination): Placement {
    const { provenance, remoteChain, depth } = this.placement;
    return {
      ...this.placement,
      depth: depth + 1,
      ...(address && { chain: [], remoteChain: [...remoteChain, realPath] }),
      provenance: provenance?.through(entry.text),
    };
  }
}

function including<T>(entry: Scalar, work: () => T): T {
  return withNote(() => note('included from here', entry), work);
}
