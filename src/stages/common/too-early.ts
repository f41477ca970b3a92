import { note, warning, type Details } from '../../diagnostics/diagnostic.ts';
import type { ResourceSet, Slot } from '../../kubernetes/resource-set.ts';
import { compileSelector, selectTargets, type SelectorSettings } from '../../kubernetes/selector.ts';
import type { StageContext } from '../stage.ts';
import { warnOfUnmatchedTarget } from './unmatched-target.ts';

interface Generated {
  readonly kind: string;
  readonly name: string;
}

/** Explains, if so, that a patch aims at an object which its own kustomization has yet to generate. */
export function explainTooEarly(
  context: StageContext,
  isAimedAt: (generated: Generated) => boolean,
): Details | undefined {
  if (!context.generatesLast) return undefined;
  const { configMapGenerator, secretGenerator } = context.kustomization;
  const generator = [
    ...configMapGenerator.map((settings) => ({ kind: 'ConfigMap', settings })),
    ...secretGenerator.map((settings) => ({ kind: 'Secret', settings })),
  ].find(
    ({ kind, settings }) =>
      settings.behavior?.text !== 'merge' && isAimedAt({ kind, name: settings.name?.text ?? '' }),
  );
  return (
    generator && {
      hint: 'the patch comes too early: with --stage-order metadata-first, generators run after patches',
      notes: [
        note('it is generated here; set the value here, or patch it from an overlay', generator.settings.at),
      ],
    }
  );
}

/** Finds what a patch's `target` selects, and warns if that is nothing, or it is meant for an object that is generated later. */
export function targetFinder(
  target: SelectorSettings,
  context: StageContext,
  purpose: 'change' | 'delete' = 'change',
): (resources: ResourceSet) => Slot[] {
  const selector = compileSelector(target);
  const namesObjects = target.kind !== undefined || target.name !== undefined;
  return (resources) => {
    const slots = selectTargets(resources, selector);
    const mayBeTooEarly = namesObjects && (slots.length === 0 || target.kind !== undefined);
    const details =
      mayBeTooEarly &&
      explainTooEarly(context, ({ kind, name }) => selector.kind(kind) && selector.name(name));
    if (details) {
      context.warn(
        warning('patch-too-early', 'this target names an object that does not exist yet', {
          at: target.at,
          ...details,
        }),
      );
    } else if (slots.length === 0) {
      warnOfUnmatchedTarget(target, resources, context, purpose);
    }
    return slots;
  };
}
