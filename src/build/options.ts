import { DOUBT_CODES } from '../diagnostics/check-codes.ts';
import { WARNING_CODES } from '../diagnostics/codes.ts';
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
  /** Makes every warning an error. */
  readonly strict?: boolean | undefined;
  /** The codes of warnings to leave out. */
  readonly allow?: readonly string[] | undefined;
  /** Default: the disk. */
  readonly fileSystem?: FileSystem | undefined;
}

const BUILD_OPTION_NAMES: readonly (keyof BuildOptions)[] = [
  'stageOrder',
  'loadRestrictor',
  'reorder',
  'enableManagedbyLabel',
  'strict',
  'allow',
  'fileSystem',
];

/** A caller without types could otherwise misspell something and silently get the default. */
export function checkOptions(options: BuildOptions, furtherNames: readonly string[] = []): void {
  const names = [...BUILD_OPTION_NAMES, ...furtherNames];
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown !== undefined)
    fail('invalid-option', `there is no option ${quote(unknown)}`, { hint: didYouMean(unknown, names) });
  checkChoice('stageOrder', options.stageOrder, STAGE_ORDERS);
  checkChoice('loadRestrictor', options.loadRestrictor, LOAD_RESTRICTORS);
  checkChoice('reorder', options.reorder, REORDERS);
  if (options.allow !== undefined) checkAllowedCodes(options.allow);
}

function checkAllowedCodes(allow: readonly string[]): void {
  checkPaths('allow', allow);
  const codes: readonly string[] = [...WARNING_CODES, ...DOUBT_CODES];
  const unknown = allow.find((code) => !codes.includes(code));
  if (unknown === undefined) return;
  fail('invalid-option', `no warning has the code ${quote(unknown)}`, {
    hint: didYouMean(unknown, codes) ?? 'write one code, as it stands in the brackets of "warning[...]"',
  });
}

export function checkPath(name: string, value: unknown): void {
  if (typeof value !== 'string') fail('invalid-option', `${name} must be a string`);
}

function checkChoice(name: string, value: unknown, choices: readonly string[]): void {
  if (value === undefined || choices.some((choice) => choice === value)) return;
  const written = typeof value === 'string' ? value : JSON.stringify(value);
  fail('invalid-option', `${name} must be ${choices.join(' or ')}, not ${quote(written)}`, {
    hint: didYouMean(written, choices),
  });
}

export function checkPaths(name: string, value: unknown): void {
  if (!Array.isArray(value) || value.some((item) => typeof item !== 'string')) {
    fail('invalid-option', `${name} must be a list of strings`);
  }
}
