import type { Address } from '../tree/dotted-path.ts';
import { isValueMap, type Value } from '../tree/value.ts';

export const MASK = '***';

/** All else is hidden, so that a misspelt `stringData` is too. */
const OPEN_FIELDS: ReadonlySet<unknown> = new Set(['apiVersion', 'kind', 'metadata', 'type', 'immutable']);
/** As in kubectl's last-applied-configuration. */
const HOLDS_A_COPY = /\b(?:data|stringData)\W*:/;

/** What stands at an address of a Secret, with its values masked and its keys kept. */
export function maskSecretValues(value: Value, address: Address): Value {
  if (Array.isArray(value)) return value.map((item, index) => maskSecretValues(item, [...address, index]));
  if (isValueMap(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, maskSecretValues(item, [...address, key])]),
    );
  }
  const isHidden = !OPEN_FIELDS.has(address[0]) || (typeof value === 'string' && HOLDS_A_COPY.test(value));
  return isHidden ? MASK : value;
}
