import { foldersOf } from '../build/inputs.ts';
import type { Session, Site } from '../build/session.ts';
import type { Bundle } from './bundles.ts';
import type { Findings } from './findings.ts';
import { noteDeprecatedFields } from './lints/deprecated-fields.ts';
import { lintEnvFiles } from './lints/env-files.ts';
import { IdleServices } from './lints/idle-services.ts';
import { OverlappingSelectors } from './lints/overlapping-selectors.ts';
import { lintUnhashedReferences } from './lints/unhashed-references.ts';
import { lintUnlistedPatches, namesOf } from './lints/unlisted-patches.ts';

/** Finds what the server would accept, but is probably wrong. Most of that shows only among all the targets. */
export function lint(session: Session, bundles: readonly Bundle[], findings: Findings): void {
  const selectorLints = [new IdleServices(), new OverlappingSelectors()];
  const sites = new Set<Site>();
  const names = new Set<string>();
  for (const bundle of bundles) {
    const { overlay, manifests } = bundle;
    for (const each of selectorLints) each.add(bundle);
    if (!overlay) continue;
    lintUnhashedReferences(manifests, findings);
    for (const { path } of foldersOf(session, overlay.realPath)) sites.add(session.site(path));
    for (const name of namesOf(manifests)) names.add(name);
  }
  for (const each of selectorLints) each.report(findings);
  const ofFiles = [
    ...[...sites].flatMap(lintEnvFiles),
    ...lintUnlistedPatches(session, [...sites], names),
    ...noteDeprecatedFields([...sites]),
  ];
  for (const found of ofFiles) findings.add(found);
}
