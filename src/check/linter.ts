import type { Session } from '../build/session.ts';
import type { Bundle } from './bundles.ts';
import type { Findings } from './findings.ts';
import { noteDeprecatedFields } from './lints/deprecated-fields.ts';
import { lintEnvFiles } from './lints/env-files.ts';
import { lintIdleServices } from './lints/idle-services.ts';
import { lintOverlappingSelectors } from './lints/overlapping-selectors.ts';
import { lintUnhashedReferences } from './lints/unhashed-references.ts';
import { lintUnlistedPatches, namesOf } from './lints/unlisted-patches.ts';

/** Finds what the server would accept, but is probably wrong. Most of that shows only among all the targets. */
export function lint(session: Session, bundles: readonly Bundle[], findings: Findings): void {
  const sites = [...new Set(bundles.flatMap((bundle) => bundle.sites))];
  for (const { manifests } of bundles) lintUnhashedReferences(manifests, findings);
  lintIdleServices(bundles, findings);
  lintOverlappingSelectors(bundles, findings);
  const names = new Set(bundles.flatMap(({ manifests }) => namesOf(manifests)));
  const ofFiles = [
    ...sites.flatMap(lintEnvFiles),
    ...lintUnlistedPatches(session, sites, names),
    ...noteDeprecatedFields(sites),
  ];
  for (const found of ofFiles) findings.add(found);
}
