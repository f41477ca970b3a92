import { diagnostic, note, quote } from '../diagnostics/diagnostic.ts';
import type { Manifest } from '../kubernetes/manifest.ts';
import { describeResource, type Resource } from '../kubernetes/resource.ts';
import type { Problem } from '../kubernetes/validation/problem.ts';
import type { Address } from '../tree/dotted-path.ts';
import type { Findings } from './findings.ts';
import { pathOf, sourceOf } from './places.ts';

const NAME: Address = ['metadata', 'name'];

export function isAboutName({ address }: Problem): boolean {
  return address.length === NAME.length && address.every((step, index) => step === NAME[index]);
}

/** `names` holds the object under each name up to the first that has this problem. */
export function reportProblem(
  findings: Findings,
  { resource }: Manifest,
  problem: Problem,
  names: readonly Resource[] = [],
): void {
  const { severity, code, address, message, hint, isInKey, related = [] } = problem;
  const culprit = names.at(-1);
  const subject = [describeResource(resource), pathOf(resource, address)].filter(Boolean).join(': ');
  const notes = [
    ...names
      .slice(0, -1)
      .reverse()
      .map((earlier) => note(`before that, the name is ${quote(earlier.name)}`, sourceOf(earlier, NAME))),
    ...related.map((other) => note(other.message, sourceOf(resource, other.address))),
  ];
  const at = sourceOf(culprit ?? resource, address, isInKey);
  findings.add(
    diagnostic(severity, code, `${subject}: ${message}`, { at, hint, notes }),
    culprit ? `${culprit.type.kind}/${culprit.name}` : `${address.at(-1) ?? ''}: ${message}`,
    resource,
  );
}
