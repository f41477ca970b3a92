/** What the API server refuses in one object. docs/check.md explains each. */
export type RefusalCode =
  | 'conflicting-fields'
  | 'dangling-name'
  | 'duplicate-entry'
  | 'invalid-label'
  | 'invalid-name'
  | 'invalid-value'
  | 'missing-field'
  | 'removed-api'
  | 'selector-mismatch'
  | 'unknown-field'
  | 'wrong-type';

/** What the API server accepts, but is probably wrong. */
export const DOUBT_CODES = [
  'deprecated-field',
  'env-quotes-kept',
  'env-without-value',
  'field-dropped',
  'needless-namespace',
  'overlapping-selectors',
  'pods-refused',
  'selects-no-pods',
  'unhashed-reference',
  'unlisted-patch',
] as const;

export type DoubtCode = (typeof DOUBT_CODES)[number];
