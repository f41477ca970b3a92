import type { DoubtCode, RefusalCode } from './check-codes.ts';

/** Codes are stable: programs match on them. docs/diagnostics.md explains each. */
export type DiagnosticCode = ErrorCode | WarningCode | RefusalCode | DoubtCode;

export type ErrorCode =
  | 'already-exists'
  | 'already-set'
  | 'ambiguous-match'
  | 'ambiguous-reference'
  | 'copy-differs'
  | 'cycle'
  | 'duplicate-key'
  | 'duplicate-resource'
  | 'duplicate-var'
  | 'edit-failed'
  | 'encoding'
  | 'fetch-failed'
  | 'field-not-found'
  | 'file-not-found'
  | 'foreign-file'
  | 'git-failed'
  | 'invalid-field'
  | 'invalid-option'
  | 'invalid-patch'
  | 'invalid-pattern'
  | 'invalid-record'
  | 'invalid-resource'
  | 'invalid-value'
  | 'limit-exceeded'
  | 'no-kustomization'
  | 'no-match'
  | 'not-enabled'
  | 'not-supported'
  | 'offline'
  | 'outside-output'
  | 'outside-root'
  | 'patch-failed'
  | 'program-failed'
  | 'several-kustomizations'
  | 'unknown-field'
  | 'unreadable-file'
  | 'unwritable-file'
  | 'validator-changed-resource'
  | 'wrong-kind'
  | 'wrong-type'
  | 'yaml-syntax';

export const WARNING_CODES = [
  'chart-not-copied',
  'duplicate-dropped',
  'edit-side-effect',
  'edit-skipped',
  'empty-target',
  'function-skipped',
  'init-containers-reordered',
  'invalid-image-pattern',
  'list-replaced',
  'missing-merge-key',
  'not-converted',
  'origin-changed',
  'patch-ignored',
  'patch-overwritten',
  'patch-too-early',
  'plugin-message',
  'repeated-key',
  'result-refused',
  'secret-written',
  'shared-label-changed',
  'tag-suffix-doubled',
  'unmatched-image',
  'unmatched-target',
  'value-dropped',
] as const;

export type WarningCode = (typeof WARNING_CODES)[number];
