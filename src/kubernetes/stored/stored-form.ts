import type { Primitive, Value, ValueMap } from '../../tree/value.ts';
import type { ApiField, ApiObject, ApiSchema, ApiType } from '../api-schema.ts';
import { formatQuantity, parseQuantity, roundUpToMilli } from '../quantity.ts';
import { DERIVED_DEFAULTS } from './derived-defaults.ts';
import { FIXED_DEFAULTS } from './fixed-defaults.ts';
import { asMap, setKey } from './value-map.ts';
import { ZERO_MEANS_UNSET } from './zero-values.ts';

const SERVER_METADATA = new Set([
  'creationTimestamp',
  'generation',
  'managedFields',
  'resourceVersion',
  'selfLink',
  'uid',
]);

/**
 * The object as the API server stores it when a server-side apply creates it: with its defaults, with quantities
 * in canonical form, and without status, the server's own metadata or values that stand for "unset". Two
 * manifests that the server stores alike give deep-equal results.
 *
 * What the server allocates or admission adds is not made up. What it would refuse passes through as it is. Of
 * a kind that the schema lacks, only the metadata is touched. The result may share such parts with `object`.
 */
export function storedForm(object: ValueMap, schema: ApiSchema): ValueMap {
  const { apiVersion, kind } = object;
  const known = typeof apiVersion === 'string' && typeof kind === 'string' && schema.kind(apiVersion, kind);
  const given = { ...object };
  const metadata = asMap(object.metadata);
  if (metadata) {
    const own = Object.fromEntries(Object.entries(metadata).filter(([key]) => !SERVER_METADATA.has(key)));
    given.metadata = known ? own : storedValue(own, schema.type('meta.v1.ObjectMeta'));
  }
  if (!known || known.type.kind !== 'object') return given;
  const stored = storedObject(given, known.type);
  delete stored.status;
  return stored;
}

function storedValue(value: Value, type: ApiType): Value {
  if (value === null || typeof value !== 'object') return storedScalar(value, type);
  if (Array.isArray(value)) {
    return type.kind === 'list'
      ? value.map((item) => storedValue(item ?? zeroOf(type.items), type.items))
      : value;
  }
  if (type.kind === 'object') return storedObject(value, type);
  return type.kind === 'map' ? storedMap(value, type.values) : value;
}

function storedScalar(value: Primitive, type: ApiType): Primitive {
  if (type.kind !== 'quantity') return value;
  const quantity = parseQuantity(value);
  return quantity ? formatQuantity(quantity) : value;
}

function storedMap(map: ValueMap, type: ApiType): ValueMap {
  const stored: ValueMap = {};
  for (const [key, given] of Object.entries(map)) {
    const value = given ?? zeroOf(type);
    const amount = type.kind === 'quantity' && typeof value !== 'object' ? parseQuantity(value) : undefined;
    setKey(stored, key, amount ? formatQuantity(roundUpToMilli(amount)) : storedValue(value, type));
  }
  return stored;
}

function storedObject(object: ValueMap, type: ApiObject): ValueMap {
  const stored: ValueMap = {};
  for (const [key, value] of Object.entries(object)) {
    if (!type.fields.has(key)) setKey(stored, key, value);
  }
  const defaults = FIXED_DEFAULTS[type.name];
  type.fields.forEach((field, key) => {
    const value =
      storedField(object[key], type, key, field) ??
      storedField(defaults?.[key] ?? field.default, type, key, field);
    if (value !== undefined) stored[key] = value;
  });
  DERIVED_DEFAULTS[type.name]?.(stored);
  return stored;
}

/** Gives `undefined` for a value that the server takes for none. */
function storedField(
  value: Value | undefined,
  owner: ApiObject,
  key: string,
  field: ApiField,
): Value | undefined {
  if (value === undefined || value === null) return undefined;
  const stored = storedValue(value, field.type);
  return isZero(stored, field.type) && zeroMeansUnset(owner, key, field) ? undefined : stored;
}

function zeroMeansUnset(owner: ApiObject, key: string, field: ApiField): boolean {
  if (field.type.kind === 'list' || field.type.kind === 'map') return true;
  if (field.default !== undefined && isZero(field.default, field.type)) return true;
  return ZERO_MEANS_UNSET[owner.name]?.split(' ').includes(key) ?? false;
}

function isZero(value: Value, type: ApiType): boolean {
  if (type.kind === 'list') return Array.isArray(value) && value.length === 0;
  if (type.kind !== 'map' && type.kind !== 'object') return value === zeroOf(type);
  const map = asMap(value);
  return map !== undefined && Object.keys(map).length === 0;
}

/** What a null turns into as an item of a list or a map. */
function zeroOf(type: ApiType): Value {
  switch (type.kind) {
    case 'string':
    case 'bytes':
      return '';
    case 'int32':
    case 'int64':
    case 'number':
    case 'int-or-string':
      return 0;
    case 'boolean':
      return false;
    case 'quantity':
      return '0';
    case 'list':
      return [];
    case 'map':
    case 'object':
      return {};
    case 'time':
    case 'any':
      return null;
  }
}
