import type { DoubtCode, RefusalCode } from './check-codes.ts';

/** Codes are stable: programs match on them. docs/diagnostics.md explains each. */
export type DiagnosticCode = ErrorCode | WarningCode | RefusalCode | DoubtCode;

export type ErrorCode =
  | 'ambiguous-match'
  | 'ambiguous-reference'
  | 'cycle'
  | 'duplicate-key'
  | 'duplicate-resource'
  | 'duplicate-var'
  | 'encoding'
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
  | 'not-supported'
  | 'outside-output'
  | 'outside-root'
  | 'patch-failed'
  | 'several-kustomizations'
  | 'unknown-field'
  | 'unreadable-file'
  | 'unwritable-file'
  | 'validator-changed-resource'
  | 'wrong-kind'
  | 'wrong-type'
  | 'yaml-syntax';

export const WARNING_CODES = [
  'invalid-image-pattern',
  'patch-overwritten',
  'patch-too-early',
  'secret-written',
  'shared-label-changed',
] as const;

export type WarningCode = (typeof WARNING_CODES)[number];
