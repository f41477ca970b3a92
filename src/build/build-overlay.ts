import { dirname, resolve } from 'node:path';
import { distinctWarnings, quote, type Diagnostic } from '../diagnostics/diagnostic.ts';
import { fail } from '../diagnostics/error.ts';
import { isRemote, parseRepository } from '../files/remote/address.ts';
import { hintForMissing } from '../files/similar-path.ts';
import type { Workspace } from '../files/workspace.ts';
import { refuseCollisions } from '../kubernetes/duplicates.ts';
import { DEFAULT_KIND_ORDER } from '../kubernetes/kind-order.ts';
import { ORIGIN_ANNOTATION, TRANSFORMATIONS_ANNOTATION } from '../kubernetes/metadata.ts';
import { checkIdentity } from '../kubernetes/read-resources.ts';
import type { Resource } from '../kubernetes/resource.ts';
import type { Kustomization } from '../kustomization/kustomization.ts';
import { addManagedByLabel, cleanAnnotations, isLocalConfig } from '../stages/finishing/clean-up.ts';
import { addHashSuffixes } from '../stages/finishing/hash-suffixes.ts';
import { followRenames } from '../stages/finishing/name-references.ts';
import { kindOrderOf, sortResources } from '../stages/finishing/sort.ts';
import { substituteVars } from '../stages/finishing/substitute-vars.ts';
import type { Transform } from '../stages/stage.ts';
import { Accumulation } from './layers/accumulation.ts';
import { locateInRepository } from './layers/entries.ts';
import { Layer } from './layers/layer.ts';
import { Provenance } from './layers/provenance.ts';
import { SchemaChoice } from './layers/schema-choice.ts';
import type { Session, Site } from './session.ts';

export interface BuiltOverlay {
  /** In the order of the output. */
  readonly resources: readonly Resource[];
  readonly warnings: readonly Diagnostic[];
}

export function buildOverlay(session: Session, directory: string): BuiltOverlay {
  return buildSite(session, session.site(locateOverlay(session, directory)));
}

export function buildSite(session: Session, site: Site): BuiltOverlay {
  const { kustomization } = site;
  const gathered = new Accumulation(session.observer);
  const provenance = kustomization.buildMetadata.length > 0 ? new Provenance() : undefined;
  new Layer(
    site,
    {
      session,
      schemas: new SchemaChoice(session.builtInSchema),
      chain: [],
      remoteChain: [],
      depth: 0,
      provenance,
    },
    gathered,
  ).build();
  return {
    resources: finish(gathered, kustomization, session),
    warnings: distinctWarnings(gathered.warnings),
  };
}

/** The real path of a folder that the user named. */
export function locateOverlay(session: Session, directory: string): string {
  const { workspace } = session;
  const address = parseRepository(directory);
  if (address) return locateInRepository(session, address);
  const path = resolve(workspace.workingDirectory, directory);
  const info = workspace.stat(path);
  if (info?.kind === 'directory') return info.realPath;
  if (info) {
    fail('no-kustomization', `${quote(directory)} is a file, but a build takes a folder`, {
      hint: `did you mean ${quote(workspace.display(dirname(path)))}?`,
    });
  }
  return refuseMissingTarget(workspace, directory);
}

export function refuseMissingTarget(workspace: Workspace, directory: string): never {
  const otherwise = isRemote(directory)
    ? 'a remote target has the form HOST/OWNER/REPOSITORY//FOLDER'
    : undefined;
  return fail('file-not-found', `${quote(directory)} does not exist`, {
    hint: hintForMissing(workspace, resolve(workspace.workingDirectory, directory)) ?? otherwise,
  });
}

/** The work that is done once, at the top, when every layer has had its say. */
function finish(
  { resources, tables, vars }: Accumulation,
  kustomization: Kustomization,
  { options, observer }: Session,
): Resource[] {
  const wants = (name: string): boolean => kustomization.buildMetadata.some(({ text }) => text === name);
  const run = (stage: string, transform: Transform): void => {
    observer?.onStage(stage, kustomization.at);
    transform(resources);
  };
  run('hashSuffix', addHashSuffixes);
  run('nameReference', followRenames(tables.nameReference));
  run('vars', substituteVars(vars, tables.varReference));
  if (options.enableManagedbyLabel === true || wants('managedByLabel'))
    run('buildMetadata', addManagedByLabel(kustomization.at));

  const kept = resources.resources().filter((resource) => !isLocalConfig(resource));
  for (const { root } of kept) checkIdentity(root);
  refuseCollisions(kept);

  const flagOrder = options.reorder === 'none' ? undefined : DEFAULT_KIND_ORDER;
  const order = kustomization.sortOptions ? kindOrderOf(kustomization.sortOptions) : flagOrder;
  const unwanted = [
    ...(wants('originAnnotations') ? [] : [ORIGIN_ANNOTATION]),
    ...(wants('transformerAnnotations') ? [] : [TRANSFORMATIONS_ANNOTATION]),
  ];
  observer?.onStage('output', kustomization.at);
  return (order ? sortResources(kept, order) : kept).map((resource) => {
    const cleaned = cleanAnnotations(resource, unwanted);
    if (cleaned !== resource) observer?.onChange(resource, cleaned);
    return cleaned;
  });
}
