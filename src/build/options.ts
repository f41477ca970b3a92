import { quote } from '../diagnostics/diagnostic.ts';
import { fail } from '../diagnostics/error.ts';
import { didYouMean } from '../diagnostics/suggest.ts';
import type { FileSystem } from '../files/file-system.ts';

export const STAGE_ORDERS = ['kustomize', 'metadata-first'] as const;
export const LOAD_RESTRICTORS = ['LoadRestrictionsRootOnly', 'LoadRestrictionsNone'] as const;
export const REORDERS = ['legacy', 'none'] as const;

export type StageOrder = (typeof STAGE_ORDERS)[number];

export interface BuildOptions {
  /** With `metadata-first`, patches run after namespace, names, labels and annotations. Default: `kustomize`. */
  readonly stageOrder?: StageOrder | undefined;
  /** `LoadRestrictionsNone` lets a kustomization read files outside its folder. */
  readonly loadRestrictor?: (typeof LOAD_RESTRICTORS)[number] | undefined;
  /** `none` keeps resources in the order of loading. A kustomization's `sortOptions` wins over this. */
  readonly reorder?: (typeof REORDERS)[number] | undefined;
  /** Adds the `app.kubernetes.io/managed-by` label that Kustomize would. */
  readonly enableManagedbyLabel?: boolean | undefined;
  /** Default: the disk. */
  readonly fileSystem?: FileSystem | undefined;
}

/** Callers without types could otherwise misspell a choice and silently get the default. */
export function checkOptions({ stageOrder, loadRestrictor, reorder }: BuildOptions): void {
  checkChoice('stageOrder', stageOrder, STAGE_ORDERS);
  checkChoice('loadRestrictor', loadRestrictor, LOAD_RESTRICTORS);
  checkChoice('reorder', reorder, REORDERS);
}

function checkChoice(name: string, value: string | undefined, choices: readonly string[]): void {
  if (value === undefined || choices.includes(value)) return;
  fail('invalid-option', `${name} must be ${choices.join(' or ')}, not ${quote(value)}`, {
    hint: didYouMean(value, choices),
  });
}
